package dev.warren.console;

import io.vertx.core.Handler;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands before everything on the server, the user's own routes too. With no token, a request must name a loopback
 * host, which a site that points its own name at 127.0.0.1 cannot do. With one, it must carry it, unless it is a
 * health probe. Either way a browser may send it only from the console's own page.
 */
final class Guard implements Handler<RoutingContext> {
    private static final String ADMITTED = "warren.admitted";
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)])(:\\d+)?");

    private final @Nullable String token;

    Guard(@Nullable String token) {
        this.token = token;
    }

    /** Whether the request may see more than a probe's status. */
    static boolean isAdmitted(RoutingContext request) {
        return request.get(ADMITTED, false);
    }

    @Override
    public void handle(RoutingContext context) {
        HttpServerRequest request = context.request();
        String host = host(request);
        boolean admitted = token == null || carries(token, request.getHeader("Authorization"));
        if (token == null && !LOOPBACK.matcher(host).matches()) {
            Replies.text(context, 403, "Without a token, Warren answers only to localhost and 127.0.0.1.");
        } else if (isFromAnotherSite(request, host)) {
            Replies.text(context, 403, "Warren does not answer requests from other sites.");
        } else if (!admitted && !isProbe(context)) {
            context.response()
                    .putHeader("WWW-Authenticate", "Basic realm=\"Warren: any name, and the token as password\"");
            Replies.text(context, 401, "Send the token as 'Authorization: Bearer TOKEN', or as the password.");
        } else {
            if (token != null) {
                // A route would get it as a header, and publish it with the message.
                request.headers().remove("Authorization");
            }
            context.put(ADMITTED, admitted).next();
        }
    }

    /** Any other method would pass the probes by, and could reach a route that serves every path. */
    private static boolean isProbe(RoutingContext context) {
        return context.request().method().equals(HttpMethod.GET) && Health.PATHS.contains(context.normalizedPath());
    }

    private static String host(HttpServerRequest request) {
        var authority = request.authority();
        return authority == null ? "" : authority.host() + (authority.port() < 0 ? "" : ":" + authority.port());
    }

    private static boolean isFromAnotherSite(HttpServerRequest request, String host) {
        String origin = request.getHeader("Origin");
        if (origin != null) {
            return !origin.equalsIgnoreCase("http://" + host) && !origin.equalsIgnoreCase("https://" + host);
        }
        // A browser sends no Origin for an image or a link. A link to the page itself is fine.
        String site = request.getHeader("Sec-Fetch-Site");
        boolean opensPage = request.method().equals(HttpMethod.GET)
                && "/".equals(request.path())
                && "document".equals(request.getHeader("Sec-Fetch-Dest"));
        return site != null && !site.equals("same-origin") && !site.equals("none") && !opensPage;
    }

    private static boolean carries(String token, @Nullable String authorization) {
        String[] parts =
                authorization == null ? new String[0] : authorization.strip().split(" +", 2);
        if (parts.length < 2) {
            return false;
        }
        String offered = parts[0].equalsIgnoreCase("Basic") ? password(parts[1]) : parts[1];
        return MessageDigest.isEqual(offered.getBytes(StandardCharsets.UTF_8), token.getBytes(StandardCharsets.UTF_8));
    }

    private static String password(String basic) {
        try {
            String login = new String(Base64.getDecoder().decode(basic), StandardCharsets.UTF_8);
            return login.substring(login.indexOf(':') + 1);
        } catch (IllegalArgumentException malformed) {
            return "";
        }
    }
}
