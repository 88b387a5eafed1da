package dev.warren.authoring.model;

import dev.warren.amqp.Secrets;
import dev.warren.component.WarrenComponent;
import java.net.URISyntaxException;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.apache.camel.util.URISupport;

/** An endpoint URI, taken apart. An option that is given twice has both values, joined by a comma. */
public record Address(String scheme, String path, Map<String, String> options) {

    public static final String RABBIT = WarrenComponent.SCHEME;

    /**
     * Parses a URI whose placeholders are filled.
     *
     * @throws IllegalArgumentException if the query is malformed
     */
    public static Address parse(String uri) {
        String[] parts = URISupport.textBlockToSingleLine(uri).split("\\?", 2);
        String[] base = parts[0].split(":(//)?", 2);
        Map<String, String> options = new TreeMap<>();
        try {
            URISupport.parseQuery(parts.length > 1 ? parts[1] : "", false, true)
                    .forEach((name, value) -> options.put(name, text(value)));
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("the URI's options are malformed: " + e.getReason(), e);
        }
        return new Address(base[0], base.length > 1 ? base[1] : "", options);
    }

    private static String text(Object value) {
        return value instanceof Collection<?> values
                ? values.stream().map(Address::text).collect(Collectors.joining(","))
                : value.toString().replaceFirst("(?s)^RAW[({](.*)[)}]$", "$1");
    }

    /** Whether text is computed for each message, as in {@code toD}. */
    public static boolean isDynamic(String text) {
        return text.contains("${") || text.contains("$simple{");
    }

    /** The text with something else in place of each computed part. */
    public static String replaceDynamic(String text, String replacement) {
        return text.replaceAll("\\$(simple)?\\{[^}]*}", Matcher.quoteReplacement(replacement));
    }

    public boolean is(String otherScheme) {
        return scheme.equals(otherScheme);
    }

    /** The option's value, or empty text. */
    public String option(String name) {
        return options.getOrDefault(name, "");
    }

    @Override
    public String toString() {
        String query = options.entrySet().stream().map(Object::toString).collect(Collectors.joining("&"));
        return Secrets.hide(scheme + ":" + path + (query.isEmpty() ? "" : "?" + query));
    }
}
