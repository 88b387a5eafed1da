package dev.warren.authoring.check;

import java.util.List;
import java.util.stream.Stream;

/** A step of a route, reduced to what decides where a message can go. */
sealed interface Step {

    /** Uses an endpoint. */
    record Visit(EndpointSite site) implements Step {}

    /** Takes one of several ways, of which an empty one leads straight on. */
    record Fork(List<List<Step>> ways) implements Step {}

    /** A step with no parts. */
    enum Plain implements Step {
        /** Ends the route well. */
        STOP,
        /** Ends the route with an exception. */
        FAIL,
        /** Ends a handler, which is listed among the steps of its route and does not lead into them. */
        HANDLED,
        /** Runs code, which may do anything. */
        OPAQUE,
        /** Sends to endpoints that are computed whole. */
        ANYWHERE,
        /** Sets the header that overrides the key of a publish. */
        PICK_KEY,
        /** Sets the header that overrides the exchange of a publish. */
        PICK_EXCHANGE
    }

    /** These steps and all that are inside them. */
    static Stream<Step> all(List<Step> steps) {
        return steps.stream()
                .flatMap(step -> step instanceof Fork fork ? fork.ways.stream().flatMap(Step::all) : Stream.of(step));
    }
}
