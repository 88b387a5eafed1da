package dev.warren.amqp;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.ConnectionFactory;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Where the broker is and how to log in. Neither {@link #toString()} nor an error shows the password. */
public record BrokerUrl(boolean tls, List<Address> addresses, String virtualHost, String username, String password) {
    private static final Pattern URL =
            Pattern.compile("(?i)amqp(s?)://(?:([^:/]*)(?::([^/]*))?@)?([^/?#@]+)(?:/([^/?#@]*))?");
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[([\\p{XDigit}:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?");
    private static final int HIGHEST_PORT = 65_535;

    /**
     * Reads {@code amqp[s]://user:password@host:port/vhost}. The nodes of a cluster are separated by commas, as hosts
     * of one URL or as whole URLs.
     *
     * @throws IllegalArgumentException if the URL is malformed
     */
    public static BrokerUrl parse(String text) {
        List<BrokerUrl> nodes = Pattern.compile("(?i)\\s*,\\s*(?=amqps?://)")
                .splitAsStream(text.strip())
                .map(BrokerUrl::parseOne)
                .toList();
        List<Address> all =
                nodes.stream().flatMap(node -> node.addresses.stream()).toList();
        if (nodes.stream().map(node -> node.at(all)).distinct().count() != 1) {
            throw malformed("the URLs of a cluster may differ in host and port alone");
        }
        return nodes.get(0).at(all);
    }

    /** The same broker with other credentials. */
    public BrokerUrl as(String user, String secret) {
        return new BrokerUrl(tls, addresses, virtualHost, user, secret);
    }

    private BrokerUrl at(List<Address> nodes) {
        return new BrokerUrl(tls, nodes, virtualHost, username, password);
    }

    private static BrokerUrl parseOne(String text) {
        Matcher url = URL.matcher(text);
        if (!url.matches()) {
            throw malformed("it must start with amqp:// or amqps://, name a host and have no query");
        }
        boolean tls = !url.group(1).isEmpty();
        List<Address> addresses = new ArrayList<>();
        for (String node : url.group(4).split(",", -1)) {
            addresses.add(address(node.strip(), tls));
        }
        String virtualHost = url.group(5);
        return new BrokerUrl(
                tls,
                addresses,
                virtualHost == null || virtualHost.isEmpty() ? "/" : decode(virtualHost),
                url.group(2) == null ? ConnectionFactory.DEFAULT_USER : decode(url.group(2)),
                url.group(3) == null ? ConnectionFactory.DEFAULT_PASS : decode(url.group(3)));
    }

    private static Address address(String text, boolean tls) {
        Matcher address = ADDRESS.matcher(text);
        if (!address.matches()) {
            throw malformed("a host or port is not valid");
        }
        int port = ConnectionFactory.portOrDefault(
                address.group(3) == null ? ConnectionFactory.USE_DEFAULT_PORT : Integer.parseInt(address.group(3)),
                tls);
        if (port == 0 || port > HIGHEST_PORT) {
            throw malformed("a port must be from 1 to " + HIGHEST_PORT);
        }
        return new Address(address.group(1) == null ? address.group(2) : address.group(1), port);
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            // The cause is dropped, since it quotes what may be the password.
            throw malformed("a % must be written as %25");
        }
    }

    private static IllegalArgumentException malformed(String why) {
        return new IllegalArgumentException("The broker URL is malformed: " + why
                + ". Write amqp://user:password@host:5672/vhost, with %2F for a / in a name or password.");
    }

    @Override
    public String toString() {
        return addresses.stream()
                .map(Address::toString)
                .collect(Collectors.joining(
                        ",", tls ? "amqps://" : "amqp://", virtualHost.equals("/") ? "" : "/" + virtualHost));
    }
}
