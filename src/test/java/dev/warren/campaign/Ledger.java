package dev.warren.campaign;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the producer claimed and what came out, for each number {@code life.batch.index}. It shares no code with Warren.
 * Any thread may call it.
 */
final class Ledger {

    static final int BATCH = 200;

    /**
     * The counts. Of the confirmed messages, each is delivered, parked (and never delivered) or lost.
     *
     * @param lostPoison those of the lost that the worker always fails on
     * @param duplicated copies after the first, including those redelivered to the ledger itself
     * @param wrong outputs that no right route makes: another call's answer, an unknown body, a copy with a new id
     */
    record Totals(
            long confirmed,
            long delivered,
            long parked,
            long lost,
            long lostPoison,
            long duplicated,
            long answers,
            long wrong) {}

    private static final Pattern NUMBER = Pattern.compile("(\\d+\\.\\d+)\\.(1?\\d?\\d)");

    private static final class Batch {
        private final BitSet delivered = new BitSet();
        private final BitSet parked = new BitSet();
        private final int[] ids = new int[BATCH];
        private boolean confirmed;
    }

    private final Map<String, Batch> batches = new HashMap<>();
    private final List<String> wrong = new ArrayList<>();
    private long duplicated;
    private long answers;

    synchronized void confirmed(String batch) {
        batch(batch).confirmed = true;
    }

    /** A result: the number, and for a call the server's answer after it. */
    synchronized void delivered(String body, @Nullable String id) {
        String number = body.split(" ", 2)[0];
        boolean call = isCall(number);
        if (!body.equals(call ? number + " answers " + number : number) || number.endsWith(".0")) {
            wrong.add(body);
            return;
        }
        answers += call ? 1 : 0;
        arrived(number, id, batch -> batch.delivered);
    }

    synchronized void parked(String number, @Nullable String id) {
        arrived(number, id, batch -> batch.parked);
    }

    synchronized Totals totals() {
        long confirmed = 0;
        long delivered = 0;
        long lost = 0;
        long lostPoison = 0;
        for (Batch batch : batches.values()) {
            if (batch.confirmed) {
                BitSet missing = missing(batch);
                confirmed += BATCH;
                delivered += batch.delivered.cardinality();
                lost += missing.cardinality();
                lostPoison += missing.get(0) ? 1 : 0;
            }
        }
        return new Totals(
                confirmed,
                delivered,
                confirmed - delivered - lost,
                lost,
                lostPoison,
                duplicated,
                answers,
                wrong.size());
    }

    /** The first few lost numbers and wrong outputs, to start an investigation from. */
    synchronized List<String> samples() {
        Stream<String> lost = batches.entrySet().stream()
                .filter(entry -> entry.getValue().confirmed)
                .flatMap(entry ->
                        missing(entry.getValue()).stream().mapToObj(index -> "lost " + entry.getKey() + "." + index));
        return Stream.concat(lost.limit(5), wrong.stream().limit(5).map(body -> "wrong " + body))
                .toList();
    }

    private void arrived(String number, @Nullable String id, Function<Batch, BitSet> where) {
        Matcher parts = NUMBER.matcher(number);
        if (!parts.matches()) {
            wrong.add(number);
            return;
        }
        Batch batch = batch(parts.group(1));
        int index = Integer.parseInt(parts.group(2));
        if (batch.delivered.get(index) || batch.parked.get(index)) {
            duplicated++;
            // A call's result is a new message each time that the server answers.
            if (batch.ids[index] != Objects.hashCode(id) && !isCall(number)) {
                wrong.add(number + " again, with another id");
            }
        }
        batch.ids[index] = Objects.hashCode(id);
        where.apply(batch).set(index);
    }

    private Batch batch(String name) {
        return batches.computeIfAbsent(name, unused -> new Batch());
    }

    private static boolean isCall(String number) {
        return Stream.of(".1", ".2", ".3", ".4").anyMatch(number::endsWith);
    }

    private static BitSet missing(Batch batch) {
        BitSet missing = new BitSet();
        missing.set(0, BATCH);
        missing.andNot(batch.delivered);
        missing.andNot(batch.parked);
        return missing;
    }
}
