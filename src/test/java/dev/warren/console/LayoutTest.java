package dev.warren.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.amqp.Topology;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LayoutTest {

    @Test
    void aChineseNameOrKeyGetsTheRoomOfTwiceAsManyLetters() {
        assertThat(width("华东地区订单事件", "订单已创建")).isEqualTo(width("sixteen-letters!", "ten.letter"));
    }

    private static Object width(String exchange, String key) {
        Graph.Ref from = new Graph.Ref(Graph.Kind.EXCHANGE, exchange);
        Graph.Ref to = new Graph.Ref(Graph.Kind.QUEUE, "q");
        Graph graph = new Graph(
                List.of(new Graph.Node(from, "direct"), new Graph.Node(to, "")),
                List.of(new Graph.Edge(from, to, List.of(new Topology.Binding("q", exchange, key, Map.of())))));
        return Layout.of(graph).getOrDefault("width", exchange);
    }
}
