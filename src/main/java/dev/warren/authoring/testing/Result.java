package dev.warren.authoring.testing;

import java.time.Duration;
import java.util.List;

/**
 * How one test went.
 *
 * @param details what was expected against what happened, or why the test could not run; each starts with its place
 */
public record Result(String file, String name, Outcome outcome, List<String> details, Duration time) {

    /** An error is a mistake in the test or in the route files, which kept the test from running. */
    public enum Outcome {
        PASSED,
        FAILED,
        ERROR;

        /** How many of the results have this outcome. */
        public long countIn(List<Result> results) {
            return results.stream().filter(result -> result.outcome == this).count();
        }
    }
}
