package dev.warren.authoring.testing;

import dev.warren.authoring.model.Address;
import dev.warren.authoring.model.Rabbit;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a message is sent, as far as a test tells endpoints apart: on RabbitMQ, by exchange and key alone. */
record Destination(Address address) {

    private static final String KEY = "routingKey";

    static Destination of(Address address) {
        Rabbit rabbit = new Rabbit(address);
        return address.is(Address.RABBIT)
                ? publish(rabbit.names().exchange(), rabbit.names().publishKey())
                : new Destination(address);
    }

    static Destination publish(String exchange, String key) {
        String path = exchange.isEmpty() ? "default" : exchange;
        return new Destination(new Address(Address.RABBIT, path, key.isEmpty() ? Map.of() : Map.of(KEY, key)));
    }

    /** Whether this, as a test wrote it, means that one. Options that the test leaves out may be anything. */
    boolean covers(Destination actual) {
        return address.is(actual.address.scheme())
                && address.path().equals(actual.address.path())
                && actual.address
                        .options()
                        .entrySet()
                        .containsAll(address.options().entrySet());
    }

    /** Whether a route that names that one can send here. With no key there, a header may give any. */
    boolean mayBe(Destination written) {
        Address other = written.address;
        return address.is(other.scheme())
                && fits(address.path(), other.path())
                && ((other.is(Address.RABBIT) && other.options().isEmpty())
                        || address.options().entrySet().stream()
                                .allMatch(option -> fits(option.getValue(), other.option(option.getKey()))));
    }

    private static boolean fits(String text, String template) {
        return text.matches(Stream.of(Address.replaceDynamic(template, "\0").split("\0", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*")));
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
