package dev.warren.console;

import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's own files, from the jar. */
final class Assets {
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
    private static final Pattern NAME = Pattern.compile("[a-z]+\\.(html|css|js|svg)");

    private Assets() {}

    static void serve(RoutingContext request, String name) throws IOException {
        Matcher parts = NAME.matcher(name);
        try (InputStream file = parts.matches() ? Assets.class.getResourceAsStream("page/" + name) : null) {
            if (file == null) {
                Replies.text(request, 404, "There is no such file.");
            } else {
                Replies.send(
                        request,
                        200,
                        Objects.requireNonNull(TYPES.get(parts.group(1))),
                        Buffer.buffer(file.readAllBytes()));
            }
        }
    }
}
