package dev.warren.authoring.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Reads YAML nodes. A node of another shape than the one asked for reads as empty. */
public final class Nodes {

    private Nodes() {}

    public static String text(Node node) {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    public static boolean isNull(Node node) {
        return Tag.NULL.equals(node.getTag());
    }

    public static List<Node> items(Node node) {
        return node instanceof SequenceNode sequence ? sequence.getValue() : List.of();
    }

    public static List<NodeTuple> entries(Node node) {
        return node instanceof MappingNode mapping ? mapping.getValue() : List.of();
    }

    public static String key(NodeTuple entry) {
        return text(entry.getKeyNode());
    }

    public static Optional<NodeTuple> entry(Node node, String key) {
        return entries(node).stream().filter(entry -> key(entry).equals(key)).findFirst();
    }

    public static Optional<Node> value(Node node, String key) {
        return entry(node, key).map(NodeTuple::getValueNode);
    }

    /** A list's items, or a mapping's values. */
    public static List<Node> children(Node node) {
        return node instanceof MappingNode
                ? entries(node).stream().map(NodeTuple::getValueNode).toList()
                : items(node);
    }

    /** Every text value in a node, except those under the keys to skip. */
    public static List<Node> scalars(Node node, Predicate<String> skip) {
        List<Node> found = new ArrayList<>();
        collect(node, skip, found);
        return found;
    }

    private static void collect(Node node, Predicate<String> skip, List<Node> found) {
        if (node instanceof ScalarNode) {
            found.add(node);
        }
        items(node).forEach(item -> collect(item, skip, found));
        for (NodeTuple entry : entries(node)) {
            if (!skip.test(key(entry))) {
                collect(entry.getValueNode(), skip, found);
            }
        }
    }

    /** The longest value of this step, outside its inner steps, that a message quotes; else the step itself. */
    public static Node quotedIn(String message, Node step) {
        return scalars(step, "steps"::equals).stream()
                .filter(value -> !text(value).isBlank() && message.contains(text(value)))
                .filter(value -> Pattern.compile("(?<!\\w)" + Pattern.quote(text(value)) + "(?!\\w)")
                        .matcher(message)
                        .find())
                .max(Comparator.comparingInt(value -> text(value).length()))
                .orElse(step);
    }
}
