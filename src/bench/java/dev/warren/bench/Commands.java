package dev.warren.bench;

import dev.warren.bench.contenders.Plan;
import dev.warren.bench.contenders.Work;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The command line of one contender in one job, and the files that it needs in its working folder. */
record Commands(Options options, Job job, Contender contender, Plan plan, Path folder) {
    static final String JAR = Path.of("target", "warren.jar").toAbsolutePath().toString();

    private static final Path SOURCES = Path.of("src", "bench").toAbsolutePath();
    private static final Path BUILT = Path.of("target", "bench").toAbsolutePath();
    private static final String QUIET = "-Dlogback.configurationFile=" + SOURCES.resolve("logback.xml");

    /** The JVM's arguments. */
    List<String> prepare() throws IOException {
        plan.write(folder);
        List<String> arguments = new ArrayList<>(List.of("-Xmx" + job.heap));
        arguments.addAll(options.everyJvm);
        if (contender.isWarren()) {
            arguments.addAll(options.warrenJvm);
        }
        arguments.addAll(
                switch (contender) {
                    case WARREN_YAML, WARREN_TENTH, WARREN_CONSOLE, WARREN_ARCHIVE -> warren();
                    case WARREN_JAVA -> program(JAR, "CamelRoutes", "warren");
                    case STOCK, STOCK_16, STOCK_ARCHIVE ->
                        job.work == Work.SEND ? stockSend() : program(classPath("stock"), "CamelRoutes", "stock");
                    case CLOUD_STREAM -> program(classPath("stream"), "CloudStream", "--spring.main.banner-mode=off");
                    case BARE -> program(JAR, "Bare", "bare");
                    case PERFTEST -> perfTest();
                });
        return arguments;
    }

    private List<String> warren() throws IOException {
        if (job.work == Work.SEND) {
            return command("send", "-p", "hello.queue=" + plan.out(), "1 " + plan.padding());
        }
        if (job.work == Work.PUBLISH_LINES) {
            return command("publish", "--queue", plan.out());
        }
        String route = Files.readString(SOURCES.resolve("routes").resolve(route() + ".camel.yaml"));
        String routes = plan.sources().isEmpty()
                ? route
                : plan.sources().stream()
                        .map(source -> route.replace("{{in}}", source))
                        .collect(Collectors.joining());
        Files.writeString(Files.createDirectories(folder.resolve("routes")).resolve("job.camel.yaml"), routes);
        return command("run", "--http", contender == Contender.WARREN_CONSOLE ? OpenPage.PORT : "off");
    }

    private List<String> command(String... words) {
        List<String> arguments = new ArrayList<>(List.of("-jar", JAR));
        arguments.addAll(List.of(words));
        arguments.addAll(List.of("--broker", plan.url()));
        return arguments;
    }

    private String route() {
        return switch (job.work) {
            case PUBLISH -> "publish";
            case SPLIT -> "split";
            case CONSUME -> "consume";
            default ->
                switch (job.twist) {
                    case TOPIC, KEYS -> "relay-keyed";
                    case MANUAL_ACK -> "relay-manual";
                    case FAILING -> "relay-failing";
                    default -> "relay";
                };
        };
    }

    private static List<String> stockSend() throws IOException {
        return List.of(
                "-Dorg.slf4j.simpleLogger.logFile=System.out",
                "-Dcamel.main.routesIncludePattern=file:" + SOURCES.resolve("routes/stock-send.camel.yaml"),
                "-cp",
                classPath("stock"),
                "org.apache.camel.main.Main",
                "-pl",
                "file:application.properties");
    }

    private List<String> perfTest() throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-cp", classPath("perftest"), "com.rabbitmq.perf.PerfTest"));
        String role = job.work == Work.PUBLISH
                ? "--producers 1 --consumers 0 --flag persistent --flag mandatory --confirm-timeout -1 --confirm "
                        + Plan.WINDOW + " --size " + plan.bytes() + " --queue " + plan.out()
                : "--producers 0 --consumers 1 --qos " + plan.prefetch() + " --multi-ack-every " + Plan.ACK_BATCH
                        + " --queue " + plan.sources().get(0);
        arguments.addAll(List.of((role + " --predeclared --heartbeat 0 --uri " + plan.url()).split(" ")));
        return arguments;
    }

    private static List<String> program(String libraries, String name, String argument) {
        String classPath = BUILT.resolve("classes") + File.pathSeparator + libraries;
        return List.of(
                QUIET,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                classPath,
                "dev.warren.bench.contenders." + name,
                argument);
    }

    private static String classPath(String peer) throws IOException {
        return Files.readString(BUILT.resolve(peer + ".classpath")).strip();
    }
}
