package dev.warren.scenarios;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The pretended work of the work queue's tasks. */
public final class Effort {
    private Effort() {}

    /** How long a task takes, in milliseconds: a second for each dot. */
    public static long millis(@Nullable String task) {
        long dots = task == null ? 0 : task.chars().filter(c -> c == '.').count();
        return TimeUnit.SECONDS.toMillis(dots);
    }
}
