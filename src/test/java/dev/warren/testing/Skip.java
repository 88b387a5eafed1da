package dev.warren.testing;

/** The rule for a test whose prerequisite is missing: skipped with the reason, but a failure in CI. */
public final class Skip {

    private Skip() {}

    /** Returns the reason, for an assumption or a condition to report; throws if {@code CI=true}. */
    public static String because(String reason) {
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            throw new AssertionError(reason + " (in CI, a skip is a failure)");
        }
        return reason;
    }
}
