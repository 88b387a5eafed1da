package dev.warren.cli;

import java.io.PrintWriter;
import java.util.List;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Picocli's handlers. They tell the user what went wrong in a line or two, with no stack trace and no password. */
final class Complaints {
    private Complaints() {}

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
        command.getErr().println(Printable.message(CauseChain.explain(failure)));
        if (Logging.isConfigured()) {
            LoggerFactory.getLogger(Warren.class).debug("The command failed", failure);
        }
        return ExitCode.SOFTWARE;
    }
}
