package dev.warren.console;

import dev.warren.amqp.Tally;
import dev.warren.component.WarrenConsumer;
import dev.warren.component.Wiring;
import org.apache.camel.Route;
import org.apache.camel.ServiceStatus;

/** A route of the context, with what the console knows of it. */
record Watched(Route route, Wiring wiring, Meter meter, Tally tally) {

    String id() {
        return route.getId();
    }

    /** One of running, waiting (for the broker or its queue), paused and stopped. */
    String state() {
        ServiceStatus status = route.getCamelContext().getRouteController().getRouteStatus(id());
        if (status == ServiceStatus.Suspended || status == ServiceStatus.Suspending) {
            return "paused";
        }
        if (status != ServiceStatus.Started) {
            return "stopped";
        }
        return route.getConsumer() instanceof WarrenConsumer consumer && !consumer.isConsuming()
                ? "waiting"
                : "running";
    }

    /** Pausing a route that others call would fail their messages. */
    boolean canPause() {
        return !wiring.from().startsWith("direct:");
    }

    long failures() {
        return tally.count(Tally.Event.RETRIED) + tally.count(Tally.Event.PARKED);
    }
}
