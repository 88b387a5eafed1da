package dev.warren.console;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * Where the server listens and whom it lets in, from the {@code warren.http.*} settings.
 *
 * @param port null for the usual one, or a free one if that is taken
 */
record Listening(
        InetAddress host, @Nullable Integer port, @Nullable String token) {
    private static final String HOST = "warren.http.host";
    private static final String TOKEN = "warren.http.token";
    private static final int SHORTEST_TOKEN = 16;

    /** The settings, or nothing if the server is off. A bad one is an {@link IllegalArgumentException}. */
    static Optional<Listening> of(CamelContext camel) {
        Function<String, Optional<String>> setting =
                name -> camel.getPropertiesComponent().resolveProperty(name).filter(value -> !value.isBlank());
        Optional<String> port = setting.apply(Console.PORT);
        if (port.filter("off"::equalsIgnoreCase).isPresent()) {
            return Optional.empty();
        }
        InetAddress host = host(setting.apply(HOST).orElse("127.0.0.1"));
        Optional<String> token = setting.apply(TOKEN).map(String::strip);
        if (token.isEmpty() && !host.isLoopbackAddress()) {
            throw new IllegalArgumentException(
                    HOST + "=" + host.getHostAddress() + " lets other machines in, so it needs a token. Set " + TOKEN
                            + " or WARREN_HTTP_TOKEN to a secret of " + SHORTEST_TOKEN + " characters or more.");
        }
        if (token.isPresent() && !token.get().matches("\\p{Graph}{" + SHORTEST_TOKEN + ",}")) {
            throw new IllegalArgumentException(
                    TOKEN + " must be " + SHORTEST_TOKEN + " or more ASCII characters, with no space.");
        }
        return Optional.of(new Listening(host, port.map(Listening::port).orElse(null), token.orElse(null)));
    }

    private static int port(String text) {
        return Port.parse(text)
                .orElseThrow(() -> new IllegalArgumentException(
                        Console.PORT + "=" + text + " is not valid. Give " + Port.RANGE + ", 0 for any, or off."));
    }

    private static InetAddress host(String name) {
        try {
            return InetAddress.getByName(name);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(
                    HOST + "=" + name + " is not valid. Give an address of this machine, or 0.0.0.0 for all.");
        }
    }

    /** The page's address, once the port is known. */
    String url(int actualPort) {
        String address = host.isAnyLocalAddress() ? "127.0.0.1" : host.getHostAddress();
        return "http://" + (address.contains(":") ? "[" + address + "]" : address) + ":" + actualPort + "/";
    }

    @Override
    public String toString() {
        return host.getHostAddress() + ":" + port;
    }
}
