package dev.warren.testing;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** This JVM's own Erlang network: a port mapper and a cookie that no other node on the machine shares. */
final class Erlang {

    static final String COOKIE = UUID.randomUUID().toString().replace("-", "");

    private static final String MAPPER_PORT = String.valueOf(Ports.free());
    private static final String ARGUMENTS =
            "+sbwt none +sbwtdcpu none +sbwtdio none -start_epmd false -kernel inet_dist_use_interface {127,0,0,1}";

    static {
        Tether.start(new ProcessBuilder("epmd", "-port", MAPPER_PORT, "-address", "127.0.0.1")
                .redirectErrorStream(true)
                .redirectOutput(Redirect.DISCARD));
    }

    private Erlang() {}

    static void writeCookie(Path home) {
        Unchecked.run(() -> Files.setPosixFilePermissions(
                Files.writeString(home.resolve(".erlang.cookie"), COOKIE),
                PosixFilePermissions.fromString("r--------")));
    }

    /** One of RabbitMQ's programs, blind to any installation's own settings. */
    static ProcessBuilder program(Path home, List<String> command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
        Map<String, String> env = builder.environment();
        env.keySet().removeIf(name -> name.startsWith("RABBITMQ_"));
        env.put("HOME", home.toString());
        env.put("LC_ALL", "C.UTF-8");
        env.put("ERL_EPMD_PORT", MAPPER_PORT);
        env.put("ERL_EPMD_ADDRESS", "127.0.0.1");
        env.put("RABBITMQ_CONF_ENV_FILE", home.resolve("rabbitmq-env.conf").toString());
        env.put("RABBITMQ_CTL_ERL_ARGS", ARGUMENTS);
        env.put("RABBITMQ_SCHEDULER_BIND_TYPE", "u");
        // With input allowed, the start script becomes the Erlang VM, so that its process id is the one to kill.
        env.put("RABBITMQ_ALLOW_INPUT", "true");
        env.put("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "-noinput " + ARGUMENTS);
        return builder;
    }
}
