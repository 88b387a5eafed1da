package dev.warren.cli;

import java.time.Duration;
import org.apache.camel.util.TimeUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a time as Camel writes one. It must have a unit, since Camel would take a bare 15 for milliseconds. */
final class DurationConverter implements ITypeConverter<Duration> {
    static final String WITH_UNIT = "(\\d{1,9}(d|h|m|s|ms))+";

    @Override
    public Duration convert(String text) {
        if (!text.matches(WITH_UNIT)) {
            throw new TypeConversionException("'" + text + "' is not a time such as 500ms, 15s or 1h30m");
        }
        return TimeUtils.toDuration(text);
    }
}
