package dev.warren.amqp.operate;

import dev.warren.amqp.Broker;
import dev.warren.amqp.BrokerException;
import dev.warren.amqp.Failure;
import dev.warren.amqp.KeptMessage;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lists, replays and purges one dead queue. Each of those sees only the letters that were there when it began, and
 * leaves the others in their order. For one thread.
 */
public final class DeadLetters {
    private static final int USUAL_DELIVERY_LIMIT = 20;

    private final Broker broker;
    private final String queue;
    private final OptionalInt policyLimit;
    private final BooleanSupplier stopping;

    /** The first so many letters that are wanted. */
    public record Selection(long most, Predicate<Letter> wanted) {
        @SuppressWarnings("UnnecessaryLambda") // a purge knows it by its identity
        private static final Predicate<Letter> ANY = letter -> true;

        /** Every letter. */
        public static final Selection ALL = first(Long.MAX_VALUE);

        /** The oldest letters. */
        public static Selection first(long most) {
            return new Selection(most, ANY);
        }
    }

    /**
     * What a replay or purge came to.
     *
     * @param homeless how many were selected and stay, since they name no queue to go back to
     * @param failure why it ended early, if it did
     */
    public record Outcome(
            long removed, long homeless, @Nullable BrokerException failure) {}

    /**
     * @param queue the dead queue's own name
     * @param policyLimit the delivery limit that a policy of the broker sets, which counts for dead queues too
     * @param stopping says when to end after the letter at hand
     */
    public DeadLetters(Broker broker, String queue, OptionalInt policyLimit, BooleanSupplier stopping) {
        this.broker = broker;
        this.queue = queue;
        this.policyLimit = policyLimit;
        this.stopping = stopping;
    }

    /** The dead queue's name. */
    public String queue() {
        return queue;
    }

    /** How many letters there are, once no other reader holds some. A queue that does not exist has none. */
    public long depth() throws InterruptedException {
        Turn turn = Turn.take(broker, queue);
        try (turn) {
            return ready();
        }
    }

    private long ready() {
        try (Census census = new Census(broker)) {
            return census.depth(queue).map(Census.Depth::messages).orElse(0L);
        }
    }

    /** Shows letters to the reader, oldest first, and removes none. */
    public void list(Selection selection, Consumer<Letter> reader) throws InterruptedException {
        Outcome outcome = walk(selection, (letter, pass) -> {
            reader.accept(letter);
            return true;
        });
        if (outcome.failure() != null) {
            throw outcome.failure();
        }
    }

    /** Moves letters to the queue given or else to the one in which each failed, where their attempts start anew. */
    public Outcome replay(Selection selection, @Nullable String to) throws InterruptedException {
        return walk(selection, (letter, pass) -> {
            String target =
                    to != null ? to : letter.failure().map(Failure::queue).orElse(null);
            if (target != null) {
                pass.move(KeptMessage.afresh(letter.stored(), target));
            }
            return target != null;
        });
    }

    /** Deletes letters. */
    public Outcome purge(Selection selection) throws InterruptedException {
        if (selection.wanted().equals(Selection.ANY)) {
            Turn turn = Turn.take(broker, queue);
            try (turn;
                    Session session = new Session(broker::openChannel)) {
                long depth = ready();
                if (depth > 0 && depth <= selection.most()) {
                    int purged = session.ask("Cannot purge queue '" + queue + "'", on -> on.queuePurge(queue))
                            .getMessageCount();
                    return new Outcome(purged, 0, null);
                }
            }
        }
        return walk(selection, (letter, pass) -> {
            pass.remove();
            return true;
        });
    }

    private interface Step {
        /** Acts on a selected letter, and says whether it could. */
        boolean take(Letter letter, Pass pass);
    }

    private Outcome walk(Selection selection, Step step) throws InterruptedException {
        Turn turn = Turn.take(broker, queue);
        try (turn) {
            Pass pass = new Pass(broker, queue, ready());
            Outcome outcome = walk(pass, selection, step, stopping);
            // Each look at a letter counts as a delivery, and a quorum queue drops one that passes its limit.
            boolean worn = pass.mostDeliveries() >= Math.max(1, policyLimit.orElse(USUAL_DELIVERY_LIMIT) / 2);
            if (outcome.failure() == null && worn && hasLimit()) {
                Outcome renewal = walk(new Pass(broker, queue, ready()), Selection.ALL, this::renew, () -> false);
                return new Outcome(outcome.removed(), outcome.homeless(), renewal.failure());
            }
            return outcome;
        }
    }

    private static Outcome walk(Pass pass, Selection selection, Step step, BooleanSupplier stop)
            throws InterruptedException {
        long selected = 0;
        long homeless = 0;
        try (pass) {
            while (selected < selection.most() && !stop.getAsBoolean()) {
                Letter letter = pass.next();
                if (letter == null) {
                    break;
                }
                if (selection.wanted().test(letter)) {
                    selected++;
                    homeless += step.take(letter, pass) ? 0 : 1;
                }
            }
            pass.finish();
            return new Outcome(pass.removed(), homeless, null);
        } catch (BrokerException e) {
            return new Outcome(pass.removed(), homeless, e);
        }
    }

    /** Warren declares a dead queue with no limit, but a policy overrides that, and it adopts another's queue. */
    private boolean hasLimit() {
        try (Session session = new Session(broker::openChannel)) {
            Map<String, Object> unlimited = Map.of("x-queue-type", "quorum", "x-delivery-limit", -1);
            session.ask("Cannot compare", on -> on.queueDeclare(queue, true, false, false, unlimited));
            return policyLimit.isPresent();
        } catch (BrokerException differs) {
            return true;
        }
    }

    /** Moves a letter to the end of its queue as a new message. When all have moved, their order is as before. */
    private boolean renew(Letter letter, Pass pass) {
        pass.move(KeptMessage.renewed(letter.stored(), queue));
        return true;
    }
}
