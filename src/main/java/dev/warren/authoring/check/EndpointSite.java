package dev.warren.authoring.check;

import dev.warren.authoring.model.Address;
import dev.warren.authoring.model.Rabbit;
import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Position;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * A place where a route names an endpoint.
 *
 * @param uri with its placeholders filled
 */
public record EndpointSite(Use use, String uri, Address address, Node node) {

    /** What the route does with the endpoint. */
    public enum Use {
        CONSUME,
        POLL,
        SEND,
        CALL
    }

    public boolean sends() {
        return use == Use.SEND || use == Use.CALL;
    }

    public boolean isRabbit() {
        return address.is(Address.RABBIT);
    }

    public Rabbit rabbit() {
        return new Rabbit(address);
    }

    /** Whether a message speaks of this endpoint's path or of one of its queues. */
    boolean isNamedIn(String message) {
        return Stream.concat(Stream.of(address.path()), rabbit().names().queues().stream())
                .filter(name -> !name.isEmpty() && !name.equals("default"))
                .anyMatch(name -> message.matches("(?s).*(?<!\\w)" + Pattern.quote(name) + "(?!\\w).*"));
    }

    Position position() {
        return Position.of(uriNode());
    }

    /** Where an option is written, under {@code parameters} or in the URI. */
    Position position(String option) {
        return Nodes.value(node, "parameters")
                .flatMap(parameters -> Nodes.entry(parameters, option))
                .map(entry -> Position.of(entry.getKeyNode()))
                .orElseGet(() -> inUri(option));
    }

    private Position inUri(String option) {
        Position start = position();
        Matcher name = Pattern.compile("[?&]" + Pattern.quote(option) + "=").matcher(Nodes.text(uriNode()));
        if (uriNode() instanceof ScalarNode text
                && name.find()
                && Position.of(text.getEndMark().orElseThrow()).line() == start.line()) {
            return new Position(start.file(), start.line(), start.column() + name.start() + (text.isPlain() ? 1 : 2));
        }
        return start;
    }

    private Node uriNode() {
        return Nodes.value(node, "uri")
                .or(() -> Nodes.value(node, "deadLetterUri"))
                .orElse(node);
    }
}
