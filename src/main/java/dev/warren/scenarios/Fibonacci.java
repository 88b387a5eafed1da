package dev.warren.scenarios;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The service behind the RPC scenario. */
public final class Fibonacci {
    /** The largest N that is served. Its answer has 208,988 digits. */
    public static final int LARGEST = 1_000_000;

    private static final Pattern NUMBER = Pattern.compile("\\+?0*([0-9]{1,7})");

    private Fibonacci() {}

    /**
     * Reads N from a request: decimal text, with any white space around it.
     *
     * @throws IllegalArgumentException unless it is a whole number from 0 to {@link #LARGEST}
     */
    public static int parse(@Nullable String request) {
        String text = request == null ? "" : request.strip();
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            throw refused(text);
        }
        return inRange(Integer.parseInt(number.group(1)));
    }

    /**
     * The Nth Fibonacci number, exactly, by fast doubling: with a = F(k) and b = F(k + 1), F(2k) is a(2b - a) and
     * F(2k + 1) is the sum of their squares.
     *
     * @throws IllegalArgumentException unless N is from 0 to {@link #LARGEST}
     */
    public static BigInteger of(int n) {
        BigInteger a = BigInteger.ZERO;
        BigInteger b = BigInteger.ONE;
        for (int bit = Integer.highestOneBit(inRange(n)); bit != 0; bit >>= 1) {
            BigInteger even = a.multiply(b.shiftLeft(1).subtract(a));
            BigInteger odd = a.multiply(a).add(b.multiply(b));
            boolean set = (n & bit) != 0;
            a = set ? odd : even;
            b = set ? even.add(odd) : odd;
        }
        return a;
    }

    private static int inRange(int n) {
        if (n < 0 || n > LARGEST) {
            throw refused(Integer.toString(n));
        }
        return n;
    }

    private static IllegalArgumentException refused(String text) {
        return new IllegalArgumentException(
                "N must be a whole number from 0 to " + LARGEST + ", not '%.40s'".formatted(text));
    }
}
