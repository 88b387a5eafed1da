package dev.warren.authoring.testing;

import dev.warren.authoring.check.Outline;
import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.testing.TestCase.Expectation;
import dev.warren.authoring.testing.TestCase.Input;
import dev.warren.authoring.testing.TestCase.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/** Runs one test in a context that has its routes. Messages go from a thread of their own, so that a test can time out. */
final class TestRun {

    private static final int MOST_DELIVERIES = 100_000;
    private static final int MOST_DESTINATIONS_SHOWN = 10;
    private static final long PAUSE_MILLIS = 10;

    private final CamelContext context;
    private final TestCase test;
    private final Targets targets;
    private final Rig rig;
    private final List<Watch> watches = new ArrayList<>();
    private final List<String> differences = new CopyOnWriteArrayList<>();
    private int deliveries;

    TestRun(CamelContext context, List<Outline> routes, TestCase test) {
        this.context = context;
        this.test = test;
        targets = new Targets(context, routes);
        rig = new Rig(context, routes);
        test.stubs().forEach(stub -> rig.stub(targets.output(stub.target()), stub));
        for (Expectation expectation : test.expectations()) {
            Target target = expectation.target();
            watches.add(new Watch(
                    expectation,
                    target.isRoute() ? rig.watch(targets.route(target)) : rig.watch(targets.output(target)),
                    rig.logsOf(target.name())));
        }
    }

    /** What differs from the test's expectations. */
    List<String> run() throws Exception {
        List<ThrowingRunnable<InterruptedException>> sends =
                test.inputs().stream().map(this::prepare).toList();
        rig.start();
        FutureTask<Boolean> sending = new FutureTask<>(() -> {
            for (ThrowingRunnable<InterruptedException> send : sends) {
                send.run();
            }
            return awaitLateMessages();
        });
        Thread thread = new Thread(sending, "warren-test");
        thread.setDaemon(true);
        thread.start();
        try {
            sending.get(test.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            differences.add(Position.of(test.node()) + ": not done within its timeout of "
                    + test.timeout().toMillis() + " ms");
            context.getShutdownStrategy().setTimeout(1);
            sending.cancel(true);
        } catch (ExecutionException e) {
            differences.add(Position.of(test.node()) + ": " + Reasons.reason(Objects.requireNonNull(e.getCause())));
        }
        // A stop waits for work on other threads, which may still send a message too many.
        context.getShutdownStrategy()
                .shutdown(context, context.getCamelContextExtension().getRouteStartupOrder());
        List<String> found = new ArrayList<>(differences);
        Exception last = rig.copies().takeFailure();
        if (last != null && found.isEmpty()) {
            found.add(Position.of(test.node()) + ": " + Reasons.reason(last));
        }
        watches.forEach(watch -> found.addAll(watch.differences()));
        if (!found.isEmpty()) {
            rig.traffic().entrySet().stream()
                    .map(sent -> "sent " + sent.getValue() + " to " + sent.getKey())
                    .sorted()
                    .limit(MOST_DESTINATIONS_SHOWN)
                    .forEach(found::add);
        }
        return found;
    }

    private ThrowingRunnable<InterruptedException> prepare(Input input) {
        Exchange exchange = new DefaultExchange(context);
        input.message().writeTo(exchange.getIn());
        Switchboard switchboard = rig.switchboard();
        Runnable send;
        if (input.target().isRoute()) {
            Outline route = targets.route(input.target());
            if (input.reply() != null
                    && route.from().isRabbit()
                    && !route.from().rabbit().isInOut()) {
                throw new InvalidFileException(
                        input.target().node(), "this route does not reply: its 'from' is not InOut");
            }
            send = () -> switchboard.enter(route, exchange);
        } else {
            Destination destination = targets.input(input.target());
            send = input.reply() == null
                    ? () -> switchboard.post(destination, exchange.getIn())
                    : () -> switchboard.call(destination, exchange);
        }
        return () -> {
            send.run();
            Exception downstream = deliverAll();
            judge(input, exchange, exchange.getException() == null ? downstream : exchange.getException());
        };
    }

    /** Delivers what the routes publish until none of their copies runs, and gives the first failure. */
    private @Nullable Exception deliverAll() throws InterruptedException {
        Exception first = null;
        boolean busy;
        do {
            // Asked before the look at what waits, since a copy publishes before it ends.
            busy = rig.copies().areRunning();
            Exchange done = rig.switchboard().deliverNext();
            if (done != null) {
                busy = true;
                first = first == null ? done.getException() : first;
                if (++deliveries > MOST_DELIVERIES) {
                    throw new IllegalStateException(
                            "over " + MOST_DELIVERIES + " deliveries: the routes feed each other");
                }
            } else if (busy) {
                Thread.sleep(1);
            }
        } while (busy);
        Exception ofCopy = rig.copies().takeFailure();
        return first == null ? ofCopy : first;
    }

    private void judge(Input input, Exchange exchange, @Nullable Exception failure) {
        String wanted = input.failure();
        Sample reply = input.reply();
        boolean asWanted = wanted == null
                ? failure == null
                : failure != null
                        && Reasons.causes(failure, Throwable.class).stream()
                                .anyMatch(cause -> cause.toString().contains(wanted));
        if (!asWanted) {
            differences.add(Watch.difference(
                    input.target(),
                    "sending to",
                    wanted == null ? "no failure" : "a failure with \"" + wanted + "\"",
                    failure == null
                            ? "no failure"
                            : Reasons.causes(failure, Throwable.class).get(0)));
        } else if (reply != null) {
            Sample actual = Sample.of(exchange.getMessage(), reply.headers().keySet());
            if (!reply.accepts(actual)) {
                differences.add(Watch.difference(input.target(), "reply from", reply, actual));
            }
        }
    }

    private boolean awaitLateMessages() throws Exception {
        boolean waiting = rig.copies().lingers() && differences.isEmpty();
        while (waiting) {
            Thread.sleep(PAUSE_MILLIS);
            waiting = context.getInflightRepository().size() > 0
                    || watches.stream().anyMatch(Watch::isShort);
            Exception failure = deliverAll();
            if (failure != null) {
                throw failure;
            }
        }
        return true;
    }
}
