package dev.warren.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. Exit status: 0 done, 1 failed, 2 wrong usage. */
@Command(
        name = "warren",
        description = "RabbitMQ's messaging patterns as Apache Camel routes that lose no message.",
        synopsisSubcommandLabel = "COMMAND")
public final class Warren {
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            BrokerCommand.class,
            CheckCommand.class,
            TestCommand.class,
            PublishCommand.class,
            TapCommand.class,
            QueuesCommand.class,
            DeadCommand.class,
            Programs.Send.class,
            Programs.Receive.class,
            Programs.NewTask.class,
            Programs.Worker.class,
            Programs.EmitLog.class,
            Programs.ReceiveLogs.class,
            Programs.EmitLogDirect.class,
            Programs.ReceiveLogsDirect.class,
            Programs.EmitLogTopic.class,
            Programs.ReceiveLogsTopic.class,
            Programs.RpcClient.class,
            Programs.RpcServer.class,
            InitCommand.class,
            CompletionCommand.class);

    /** What the JVM puts in place of bytes that the locale's encoding does not have. */
    private static final char UNDECODED = '\uFFFD';

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Warren() {}

    /** Runs one command and exits with its status. */
    public static void main(String[] args) {
        // Or Netty, under the console's server, makes JDK 24 and later print a warning.
        System.getProperties().putIfAbsent("io.netty.noUnsafe", "true");
        int status = execute(utf8(FileDescriptor.out), utf8(FileDescriptor.err), args);
        ClassData.renewIfNeeded();
        System.exit(status);
    }

    static int execute(PrintWriter out, PrintWriter err, String... args) {
        if (Stream.of(args).anyMatch(arg -> arg.indexOf(UNDECODED) >= 0)) {
            err.println("An argument is not valid text in this locale's encoding, "
                    + System.getProperty("native.encoding")
                    + ", so nothing was done. Give it as UTF-8, in a UTF-8 locale such as LC_ALL=C.UTF-8.");
            return ExitCode.USAGE;
        }
        if (System.getProperty("user.dir").indexOf(UNDECODED) >= 0) {
            // The JVM would find no file in it, and the command would go on without its routes and settings.
            err.println("The working folder's path is not valid text in this locale's encoding, "
                    + System.getProperty("native.encoding") + ". Use a UTF-8 locale such as LC_ALL=C.UTF-8.");
            return ExitCode.SOFTWARE;
        }
        CommandLine line = commandLine(args);
        line.getCommandSpec().versionProvider(version());
        line.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Complaints::wrongUsage)
                .setExecutionExceptionHandler(Complaints::failed);
        try {
            return line.execute(args);
        } catch (LinkageError e) {
            return Complaints.failed(Extensions.explain(e), line, line.getParseResult());
        }
    }

    /** What parses these arguments. With none, it has every command. */
    static CommandLine commandLine(String... args) {
        CommandLine line = new CommandLine(new Warren());
        commandsFor(args).forEach(line::addSubcommand);
        return line;
    }

    /** Only the command that is named, since picocli's reading of the others would slow every start. */
    private static List<Class<?>> commandsFor(String[] args) {
        return COMMANDS.stream()
                .filter(command -> args.length > 0
                        && command.getAnnotation(Command.class).name().equals(args[0]))
                .findFirst()
                .<List<Class<?>>>map(List::of)
                .orElse(COMMANDS);
    }

    private static IVersionProvider version() {
        return () -> new String[] {
            "Warren " + Objects.requireNonNullElse(Warren.class.getPackage().getImplementationVersion(), "(unpackaged)")
        };
    }

    private static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, StandardCharsets.UTF_8);
    }
}
