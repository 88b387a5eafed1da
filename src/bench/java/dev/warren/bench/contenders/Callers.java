package dev.warren.bench.contenders;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads that each wait for one thing at a time. Every contender's latency is timed here. */
public final class Callers {
    /** Starts the line by which a contender tells the driver of a round's end. */
    public static final String DONE = "done ";

    private static final byte[] MILLION = "1000000".getBytes(US_ASCII);
    private static final int DIGITS_OF_FIB_MILLION = 208_988;

    private Callers() {}

    /** Something to wait for. */
    public interface Step {
        void take(int number) throws Exception;
    }

    interface Call {
        byte[] answer(byte[] request) throws Exception;
    }

    /** Percentiles of one round, in nanoseconds. */
    public record Latency(long p50, long p99) {
        public static Latency parse(String line) {
            String[] words = line.split(" ", -1);
            return new Latency(Long.parseLong(words[1]), Long.parseLong(words[2]));
        }
    }

    /** A call whose answer must be right: the request itself, or a number as long as fib(1,000,000). */
    static Step checked(Plan plan, Call call) {
        boolean fibonacci = plan.twist() == Twist.FIBONACCI;
        return number -> {
            byte[] request = fibonacci ? MILLION : plan.body(number);
            byte[] reply = call.answer(request);
            if (fibonacci ? reply.length != DIGITS_OF_FIB_MILLION : !Arrays.equals(reply, request)) {
                throw new IllegalStateException("Call " + number + " got a wrong answer");
            }
        };
    }

    /** Runs a round in a contender's process and reports it. A failure ends the process. */
    static void round(Plan plan, int count, Step step) {
        try {
            if (plan.twist().callers() > 1) {
                // Stock Camel sets up its reply consumer in the first call, and fails if several race to do it.
                step.take(0);
            }
            Latency latency = time(plan.twist().callers(), count, step);
            System.out.println(DONE + latency.p50() + " " + latency.p99());
        } catch (Exception e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    /** Takes the steps numbered 1 to {@code count}. */
    public static Latency time(int callers, int count, Step step) throws InterruptedException, ExecutionException {
        long[] nanos = new long[count];
        AtomicInteger next = new AtomicInteger();
        Callable<Boolean> caller = () -> {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                long start = System.nanoTime();
                step.take(index + 1);
                nanos[index] = System.nanoTime() - start;
            }
            return true;
        };
        ExecutorService threads = Executors.newFixedThreadPool(callers);
        try {
            for (Future<Boolean> ended : threads.invokeAll(Collections.nCopies(callers, caller))) {
                ended.get();
            }
        } finally {
            threads.shutdown();
        }
        Arrays.sort(nanos);
        return new Latency(nanos[count / 2], nanos[(int) (count * 99L / 100)]);
    }
}
