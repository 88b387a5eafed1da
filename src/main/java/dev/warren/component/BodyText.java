package dev.warren.component;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The character set of a body: the one in its content type or, as Spring AMQP has it, its content encoding. */
final class BodyText {
    private static final Pattern CHARSET = Pattern.compile("(?i)(;\\s*charset=)\"?([^;\"\\s]*)\"?");

    private BodyText() {}

    static Charset charset(@Nullable String contentType, @Nullable String contentEncoding) {
        Charset declared = null;
        if (contentType != null && contentType.indexOf(';') >= 0) {
            Matcher parameter = CHARSET.matcher(contentType);
            declared = parameter.find() ? named(parameter.group(2)) : null;
        }
        declared = declared == null ? named(contentEncoding) : declared;
        return declared == null ? StandardCharsets.UTF_8 : declared;
    }

    /** The character set of that name, or null if it is something else, such as {@code gzip}. */
    static @Nullable Charset named(@Nullable String name) {
        try {
            return name == null ? null : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** Text if the body is declared as such and would be written as the same bytes again, and else those bytes. */
    static Object read(byte[] body, @Nullable String contentType, @Nullable String contentEncoding, Charset charset) {
        if (contentType == null
                || !contentType.startsWith("text")
                || (contentEncoding != null && named(contentEncoding) == null)
                || !charset.canEncode()) {
            return body;
        }
        String text = new String(body, charset);
        return Arrays.equals(text.getBytes(charset), body) ? text : body;
    }

    /** The content type with UTF-8 in place of the character set that it names. */
    static String asUtf8(String contentType) {
        return CHARSET.matcher(contentType).replaceFirst("$1UTF-8");
    }
}
