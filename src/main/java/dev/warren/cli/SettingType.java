package dev.warren.cli;

import java.util.Optional;
import java.util.stream.Stream;
import org.apache.camel.main.MainConfigurationPropertiesConfigurer;
import org.apache.camel.main.MainHelper;

/**
 * The types of settings, checked before Camel sees them, since Camel reads most words as the number 0. A shipped
 * setting has the type of its shipped value.
 */
enum SettingType {
    FLAG("(?i)true|false", "true or false"),
    NUMBER("-?\\d{1,9}", "a whole number"),
    TIME("-?\\d{1,18}|" + DurationConverter.WITH_UNIT, "milliseconds, or a time such as 500ms, 5s or 1h30m");

    private static final String CAMEL_MAIN = "camel.main.";

    private final String pattern;
    private final String wanted;

    SettingType(String pattern, String wanted) {
        this.pattern = pattern;
        this.wanted = wanted;
    }

    static void check(CommandSettings settings) {
        settings.changed()
                .forEach((key, value) -> of(key, settings)
                        .filter(type -> !value.matches(type.pattern) && !value.contains("{{"))
                        .ifPresent(type -> {
                            throw new Failure(
                                    "The setting " + key + "=" + value + " is not valid. Give " + type.wanted + ".");
                        }));
    }

    private static Optional<SettingType> of(String key, CommandSettings settings) {
        if (key.startsWith(CAMEL_MAIN)) {
            String option = MainHelper.optionKey(key.substring(CAMEL_MAIN.length()));
            Class<?> type = new MainConfigurationPropertiesConfigurer().getOptionType(option, true);
            return type == int.class ? Optional.of(NUMBER) : type == long.class ? Optional.of(TIME) : Optional.empty();
        }
        String shipped = settings.shipped().getProperty(key, "");
        return Stream.of(values()).filter(type -> shipped.matches(type.pattern)).findFirst();
    }
}
