package dev.warren.cli;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what matters among the causes of a failure. The walk is bounded, since causes can form a ring. */
final class CauseChain {
    private static final int DEEPEST_CAUSE = 20;

    private CauseChain() {}

    /** Warren's own words if it has any, or else those of the root cause. */
    static String explain(Throwable failure) {
        Throwable telling = find(failure, Failure.class)
                .map(Throwable.class::cast)
                .orElseGet(() -> causes(failure).reduce(failure, (outer, inner) -> inner));
        return Objects.requireNonNullElse(telling.getMessage(), telling.toString());
    }

    /** The outermost cause of a type. */
    static <T> Optional<T> find(Throwable failure, Class<T> type) {
        return causes(failure).filter(type::isInstance).map(type::cast).findFirst();
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(DEEPEST_CAUSE);
    }
}
