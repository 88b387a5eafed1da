package dev.warren.console;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.OrderingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Places a graph from left to right with the Eclipse Layout Kernel, and describes the result as the page draws it. */
final class Layout {
    private static final int HEIGHT = 48;
    private static final int LONGEST_NAME = 28;
    private static final int NAME_CHARACTER = 8;
    private static final int CHARACTER = 7;
    private static final int KEY_HEIGHT = 17;
    private static final int MOST_KEYS = 4;
    private static final int LONGEST_KEY = 24;
    private static final int FIRST_WIDE = 0x2E80;

    static {
        // Maps ELK's options to their types, which a plain application has to ask for.
        LayoutMetaDataService.getInstance().registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
    }

    private Layout() {}

    static Map<String, Object> of(Graph graph) {
        ElkNode root = root();
        Map<Graph.Kind, Integer> longest = graph.nodes().stream()
                .map(Graph.Node::ref)
                .collect(Collectors.toMap(Graph.Ref::kind, ref -> columns(ref.name()), Math::max));
        Map<Graph.Ref, ElkNode> shapes = new HashMap<>();
        for (Graph.Node node : graph.nodes()) {
            ElkNode shape = ElkGraphUtil.createNode(root);
            Graph.Kind kind = node.ref().kind();
            shape.setDimensions(
                    width(kind, longest.getOrDefault(kind, 0)), kind == Graph.Kind.DEFAULT ? HEIGHT / 2.0 : HEIGHT);
            shapes.put(node.ref(), shape);
        }
        Map<Graph.Edge, ElkEdge> lines = new LinkedHashMap<>();
        for (Graph.Edge edge : graph.edges()) {
            ElkEdge line = ElkGraphUtil.createSimpleEdge(shapes.get(edge.from()), shapes.get(edge.to()));
            List<String> keys = shown(edge.keys());
            // Each binding has a label, if only an empty one, since that takes a column and the queues should line up.
            if (edge.from().kind() == Graph.Kind.EXCHANGE || edge.from().kind() == Graph.Kind.DEFAULT) {
                ElkLabel label = ElkGraphUtil.createLabel("keys", line);
                int characters = keys.stream().mapToInt(Layout::columns).max().orElse(-2);
                label.setDimensions(CHARACTER * (Math.min(characters, LONGEST_KEY) + 2), KEY_HEIGHT * keys.size() + 4);
                label.setProperty(LayeredOptions.EDGE_LABELS_INLINE, true);
            }
            lines.put(edge, line);
        }
        new LayeredLayoutProvider().layout(root, new NullElkProgressMonitor());
        return Map.of(
                "width", root.getWidth(),
                "height", root.getHeight(),
                "nodes",
                        graph.nodes().stream()
                                .map(node -> describe(node, Objects.requireNonNull(shapes.get(node.ref()))))
                                .toList(),
                "edges",
                        lines.entrySet().stream()
                                .map(line -> describe(line.getKey(), line.getValue()))
                                .toList());
    }

    /** Chinese, Japanese, Korean and emoji are about twice as wide as the scripts before them in Unicode. */
    private static int columns(String text) {
        return text.codePoints().map(code -> code < FIRST_WIDE ? 1 : 2).sum();
    }

    /** Nodes of a kind are all as wide as its longest name needs, within limits. */
    private static int width(Graph.Kind kind, int characters) {
        int name = Math.min(characters, LONGEST_NAME) * NAME_CHARACTER;
        return switch (kind) {
            case DEFAULT -> 64;
            case EXCHANGE -> Math.max(104, name + 28);
            case ROUTE -> Math.max(156, name + 24);
            case QUEUE -> Math.max(180, name + 40);
            case PRIVATE -> 180;
        };
    }

    private static ElkNode root() {
        ElkNode root = ElkGraphUtil.createGraph();
        root.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
        // One drawing with the flows below each other, in the order of their files, and not a mosaic of small ones.
        root.setProperty(LayeredOptions.SEPARATE_CONNECTED_COMPONENTS, false);
        root.setProperty(LayeredOptions.CONSIDER_MODEL_ORDER_STRATEGY, OrderingStrategy.NODES_AND_EDGES);
        root.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE, 30.0);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 28.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 14.0);
        root.setProperty(LayeredOptions.PADDING, new ElkPadding(24));
        return root;
    }

    private static List<String> shown(List<String> keys) {
        return keys.size() <= MOST_KEYS
                ? keys
                : Stream.concat(
                                keys.stream().limit(MOST_KEYS - 1),
                                Stream.of("+" + (keys.size() - MOST_KEYS + 1) + " more"))
                        .toList();
    }

    private static Map<String, Object> describe(Graph.Node node, ElkNode shape) {
        Graph.Ref ref = node.ref();
        return Map.of(
                "id",
                ref.id(),
                "kind",
                ref.kind().label(),
                "name",
                ref.name(),
                "detail",
                node.detail(),
                "box",
                box(shape));
    }

    private static Map<String, Object> describe(Graph.Edge edge, ElkEdge line) {
        ElkEdgeSection section = line.getSections().get(0);
        List<List<Double>> points = new ArrayList<>();
        points.add(List.of(section.getStartX(), section.getStartY()));
        section.getBendPoints().forEach(bend -> points.add(List.of(bend.getX(), bend.getY())));
        points.add(List.of(section.getEndX(), section.getEndY()));
        return Map.of(
                "id", edge.id(),
                "from", edge.from().id(),
                "to", edge.to().id(),
                "keys", edge.keys(),
                "points", points,
                "labels",
                        line.getLabels().stream()
                                .filter(label -> label.getWidth() > 0)
                                .map(label -> Map.of("box", box(label), "lines", shown(edge.keys())))
                                .toList());
    }

    private static List<Double> box(ElkShape shape) {
        return List.of(shape.getX(), shape.getY(), shape.getWidth(), shape.getHeight());
    }
}
