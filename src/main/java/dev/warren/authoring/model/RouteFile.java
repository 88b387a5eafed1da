package dev.warren.authoring.model;

import dev.warren.authoring.model.Declaration.Kind;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Source;
import dev.warren.authoring.source.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A parsed route file.
 *
 * @param items its routes, and what applies to them alone, such as {@code onException}
 */
public record RouteFile(Source source, List<Declaration> declarations, List<Node> items, RouteIds ids) {

    /**
     * Sorts the items of a file into routes and declarations.
     *
     * @throws InvalidFileException if the text is not a YAML list of single entries
     */
    public static RouteFile parse(Source source) {
        RouteFile file = new RouteFile(source, new ArrayList<>(), new ArrayList<>(), RouteIds.of(source, List.of()));
        Yaml.parse(source).ifPresent(root -> {
            if (Nodes.value(root, "apiVersion").isPresent()
                    && Nodes.value(root, "kind").map(Nodes::text).orElse("").equals("Pipe")) {
                throw new InvalidFileException(
                        root, "a Kubernetes Pipe is not a route file; write it as a list of routes");
            }
            if (!(root instanceof SequenceNode)) {
                throw new InvalidFileException(root, "a route file is a list: start each route with '- route:'");
            }
            keepDashes(root);
            Nodes.items(root).forEach(file::sort);
        });
        return new RouteFile(
                source, List.copyOf(file.declarations), List.copyOf(file.items), RouteIds.of(source, file.items));
    }

    /** This file as the next save of another, whose routes keep their ids. */
    RouteFile after(RouteFile before, CamelContext context) {
        return new RouteFile(source, declarations, items, ids.after(before.ids, context));
    }

    public String name() {
        return source.name();
    }

    /**
     * Camel turns the keys under {@code parameters} into camel case, which would bind a queue by another header than
     * {@code arg.binding.tenant-id} names. It leaves an escaped dash alone, and reads it back from the URI.
     */
    private static void keepDashes(Node node) {
        Nodes.children(node).forEach(RouteFile::keepDashes);
        Nodes.value(node, "parameters")
                .map(Nodes::entries)
                .filter(options -> !options.isEmpty())
                .ifPresent(options -> options.replaceAll(option -> {
                    Node key = option.getKeyNode();
                    return Nodes.key(option).matches("arg\\.(dlq\\.)?binding\\..*")
                            ? new NodeTuple(
                                    new ScalarNode(
                                            Tag.STR,
                                            true,
                                            Nodes.key(option).replace("-", "%2D"),
                                            ScalarStyle.PLAIN,
                                            key.getStartMark(),
                                            key.getEndMark()),
                                    option.getValueNode())
                            : option;
                }));
    }

    private void sort(Node item) {
        if (Nodes.entries(item).size() != 1) {
            items.add(item);
            return;
        }
        NodeTuple entry = Nodes.entries(item).get(0);
        Node value = entry.getValueNode();
        switch (Nodes.key(entry)) {
            case "beans" -> listed(entry).forEach(bean -> declare(Kind.BEAN, text(bean, "name"), alone(entry, bean)));
            case "dataFormats" -> {
                for (Node format : listed(entry)) {
                    Node options = Nodes.children(format).stream().findFirst().orElse(format);
                    declare(Kind.DATA_FORMAT, text(options, "id"), alone(entry, format));
                }
            }
            case "errorHandler" -> declare(Kind.ERROR_HANDLER, "", item);
            case "routeConfiguration" -> declare(Kind.CONFIGURATION, text(value, "id"), item);
            case "routeTemplate" -> declare(Kind.TEMPLATE, text(value, "id"), item);
            default -> items.add(item);
        }
    }

    private void declare(Kind kind, String name, Node item) {
        String key = kind + " " + (name.isEmpty() ? name() + " " + declarations.size() : name);
        declarations.add(new Declaration(kind, name, key, item));
    }

    private static List<Node> listed(NodeTuple entry) {
        if (!(entry.getValueNode() instanceof SequenceNode list)) {
            throw new InvalidFileException(
                    entry.getKeyNode(), "'" + Nodes.key(entry) + "' takes a list: start each item with '- '");
        }
        return list.getValue();
    }

    private static String text(Node node, String key) {
        return Nodes.value(node, key).map(Nodes::text).orElse("");
    }

    /** The entry with one member of its list, so that each member is made and replaced by itself. */
    private static Node alone(NodeTuple entry, Node member) {
        Node list = new SequenceNode(
                Tag.SEQ, true, List.of(member), FlowStyle.BLOCK, member.getStartMark(), Optional.empty());
        List<NodeTuple> entries = List.of(new NodeTuple(entry.getKeyNode(), list));
        return new MappingNode(Tag.MAP, true, entries, FlowStyle.BLOCK, member.getStartMark(), Optional.empty());
    }
}
