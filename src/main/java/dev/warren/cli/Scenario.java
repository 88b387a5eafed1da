package dev.warren.cli;

import dev.warren.scenarios.DirectRoutes;
import dev.warren.scenarios.FanoutRoutes;
import dev.warren.scenarios.HelloRoutes;
import dev.warren.scenarios.RpcRoutes;
import dev.warren.scenarios.TopicRoutes;
import dev.warren.scenarios.WorkRoutes;
import java.util.Locale;
import org.apache.camel.builder.RouteBuilder;

/** The six scenarios, and where the twins of each are. */
enum Scenario {
    HELLO("send"),
    WORK("new-task"),
    FANOUT("emit-log"),
    DIRECT("emit-log-direct"),
    TOPIC("emit-log-topic"),
    RPC("rpc-client");

    private final String sender;

    Scenario(String sender) {
        this.sender = sender;
    }

    /** The id of the route that sends. */
    String sender() {
        return sender;
    }

    RouteBuilder javaTwin() {
        return switch (this) {
            case HELLO -> new HelloRoutes();
            case WORK -> new WorkRoutes();
            case FANOUT -> new FanoutRoutes();
            case DIRECT -> new DirectRoutes();
            case TOPIC -> new TopicRoutes();
            case RPC -> new RpcRoutes();
        };
    }

    /** The name of the YAML twin in a routes folder. */
    String fileName() {
        return this + ".camel.yaml";
    }

    /** The YAML twin inside the jar, as a resource of this package. */
    String shipped() {
        return "shipped/routes/" + fileName();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
