package dev.warren.cli;

import dev.warren.amqp.Broker;
import dev.warren.amqp.QueueNames;
import dev.warren.amqp.operate.Census;
import dev.warren.amqp.operate.DeadLetters;
import dev.warren.amqp.operate.Letter;
import dev.warren.component.WarrenComponent;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "dead",
        description = "List, replay or purge a queue's dead letters.",
        synopsisSubcommandLabel = "list|replay|purge",
        subcommands = {DeadCommand.ListLetters.class, DeadCommand.Replay.class, DeadCommand.Purge.class})
final class DeadCommand {

    /** Finds the dead queue and the letters that the arguments mean. */
    abstract static class Action extends Operation {
        @Parameters(
                paramLabel = "QUEUE",
                description = "A queue, a private subscriber's route id, or a dead queue's own name.")
        private String name = "";

        @Option(names = "--first", paramLabel = "N", description = "Only the N oldest.")
        private long first = Long.MAX_VALUE;

        @Option(names = "--id", paramLabel = "ID", description = "Only those with this message id. May be repeated.")
        private List<String> ids = new ArrayList<>();

        @Override
        void checkUsage() {
            if (first < 1) {
                throw options.wrongUsage("--first takes a number from 1.");
            }
        }

        @Override
        final int run(Application application, Broker broker) throws Exception {
            DeadLetters letters = new DeadLetters(
                    broker,
                    deadQueue(broker),
                    WarrenComponent.of(application.context()).policyDeliveryLimit(),
                    () -> application.isStopping() || options.terminal().isClosed());
            Set<String> wanted = Set.copyOf(ids);
            Set<String> unseen = new LinkedHashSet<>(ids);
            act(
                    application,
                    letters,
                    ids.isEmpty()
                            ? DeadLetters.Selection.first(first)
                            : new DeadLetters.Selection(first, letter -> {
                                unseen.remove(letter.id());
                                return wanted.contains(letter.id());
                            }));
            if (application.isStopping()) {
                throw new Failure("Stopped before the end. The other dead letters are still there.");
            }
            if (!unseen.isEmpty()
                    && first == Long.MAX_VALUE
                    && !options.terminal().isClosed()) {
                throw new Failure(
                        "'" + letters.queue() + "' has no dead letter with the id " + String.join(", ", unseen) + ".");
            }
            return ExitCode.OK;
        }

        abstract void act(Application application, DeadLetters letters, DeadLetters.Selection selection)
                throws Exception;

        final boolean selectsById() {
            return !ids.isEmpty();
        }

        private String deadQueue(Broker broker) {
            String dead = QueueNames.isDead(name) ? name : QueueNames.dead(name);
            try (Census census = new Census(broker)) {
                if (census.depth(dead).isEmpty() && !census.family(name).exists()) {
                    throw new Failure("There is no queue '" + oneLine(name)
                            + "', and no dead letter of that name's. `warren queues` lists the routes' queues.");
                }
            }
            return dead;
        }

        /** Says what was done, also before a failure. */
        final void report(String verb, DeadLetters letters, DeadLetters.Outcome outcome) {
            String done = verb + " " + count(outcome.removed(), "dead letter") + " from '" + letters.queue() + "'.";
            if (outcome.failure() != null) {
                throw new Failure(
                        outcome.failure().getMessage() + "\n" + oneLine(done) + " The others are still there.");
            }
            print(done);
        }
    }

    @Command(name = "list", description = "Show dead letters, oldest first, and leave them where they are.")
    static final class ListLetters extends Action {
        private static final int PREVIEW = 200;

        @Option(names = "--json", description = "One JSON object for each, with its whole body.")
        private boolean json;

        @Override
        void act(Application application, DeadLetters letters, DeadLetters.Selection selection)
                throws InterruptedException {
            AtomicLong shown = new AtomicLong();
            letters.list(selection, letter -> {
                shown.incrementAndGet();
                try {
                    // A pager that reads no further must not keep a signal from handing the letters back.
                    streaming(Executors.callable(() -> show(letter), true), application::isStopping);
                } catch (InterruptedException | ExecutionException e) {
                    throw new Failure("Cannot show a dead letter: " + CauseChain.explain(e), e);
                }
            });
            if (shown.get() == 0 && !selectsById()) {
                remark("'" + oneLine(letters.queue()) + "' has no dead letters.");
            }
        }

        private void show(Letter letter) {
            if (json) {
                printJson(letter.describeWhole());
                return;
            }
            print(letter.id().isEmpty() ? "(no id)" : letter.id());
            letter.failure().ifPresent(failure -> {
                print("  failed   " + failure.at() + " in route " + failure.route() + ", after "
                        + count(failure.attempts(), "attempt"));
                print("  cause    " + failure.cause());
            });
            if (!letter.headers().isEmpty()) {
                print("  headers  " + letter.headers());
            }
            print("  body     " + TapCommand.body(letter, PREVIEW));
        }
    }

    @Command(name = "replay", description = "Move dead letters back to the queue in which they failed.")
    static final class Replay extends Action {
        @Option(names = "--to", paramLabel = "QUEUE", description = "To this queue instead.")
        private @Nullable String to;

        @Override
        void act(Application application, DeadLetters letters, DeadLetters.Selection selection)
                throws InterruptedException {
            DeadLetters.Outcome outcome = letters.replay(selection, to);
            report("Replayed", letters, outcome);
            if (outcome.homeless() > 0) {
                throw new Failure("Left " + count(outcome.homeless(), "dead letter")
                        + " with no queue to go back to, as from a private subscriber. Name one with --to QUEUE.");
            }
        }
    }

    @Command(name = "purge", description = "Delete dead letters for good.")
    static final class Purge extends Action {
        @Option(
                names = {"-y", "--yes"},
                description = "Do not ask first.")
        private boolean yes;

        @Override
        void act(Application application, DeadLetters letters, DeadLetters.Selection selection) throws Exception {
            // Those parked while the question waits are not what was agreed to.
            long most = Math.min(selection.most(), letters.depth());
            if (most > 0 && !yes) {
                confirm(
                        application,
                        (selectsById() ? "the dead letters with those ids" : count(most, "dead letter")) + " from '"
                                + letters.queue() + "'");
            }
            report("Purged", letters, letters.purge(new DeadLetters.Selection(most, selection.wanted())));
        }

        private void confirm(Application application, String what) throws InterruptedException, ExecutionException {
            PrintWriter err = options.commandLine().getErr();
            err.print("Delete " + oneLine(what) + " for good? [y/N] ");
            err.flush();
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            String answer = streaming(() -> String.valueOf(in.readLine()), application::isStopping)
                    .orElse("");
            if (!answer.strip().matches("(?i)y|yes")) {
                throw new Failure("Nothing was purged. Answer y, or give --yes.");
            }
        }
    }
}
