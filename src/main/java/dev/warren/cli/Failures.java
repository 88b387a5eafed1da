package dev.warren.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user what went wrong in a line or two, with no stack trace and no password. */
final class Failures {
    private static final int DEEPEST_CAUSE = 20;

    private Failures() {}

    static int wrongUsage(ParameterException wrong, String[] args) {
        CommandLine command = wrong.getCommandLine();
        String name = command.getCommandSpec().qualifiedName();
        List<String> meant = wrong instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
        String hint = meant.isEmpty() ? "" : "Did you mean " + meant.get(0) + "? ";
        String synopsis = command.getHelp().synopsis(0).strip().replaceAll("\\s+", " ");
        PrintWriter err = command.getErr();
        err.println(Printable.message(String.valueOf(wrong.getMessage())));
        err.println(hint
                + (command.getParent() == null ? "`" + name + " --help` lists the commands." : "Usage: " + synopsis));
        return ExitCode.USAGE;
    }

    static int failed(Exception failure, CommandLine command, ParseResult parsed) {
        command.getErr().println(Printable.message(explain(failure)));
        if (Logging.isConfigured()) {
            LoggerFactory.getLogger(Warren.class).debug("The command failed", failure);
        }
        return ExitCode.SOFTWARE;
    }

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
