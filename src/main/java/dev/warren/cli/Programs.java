package dev.warren.cli;

import dev.warren.amqp.BrokerException;
import dev.warren.amqp.BrokerException.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The twelve programs of the tutorials: their names, arguments and defaults. What they do is in their routes. */
final class Programs {
    private static final String HELLO = "Hello World!";

    private Programs() {}

    private static String text(List<String> words, String otherwise) {
        return words.isEmpty() ? otherwise : String.join(" ", words);
    }

    abstract static class TextSender extends Sender {
        @Parameters(paramLabel = "TEXT", description = "The message. Words are joined with one space.")
        private List<String> words = new ArrayList<>();

        private final String defaultText;

        TextSender(Scenario scenario, String defaultText) {
            super(scenario);
            this.defaultText = defaultText;
        }

        @Override
        List<Input> inputs() {
            return List.of(new Input(text(words, defaultText)));
        }
    }

    abstract static class KeySender extends Sender {
        @Parameters(index = "1..*", paramLabel = "TEXT", description = "The log. Words are joined with one space.")
        private List<String> words = new ArrayList<>();

        KeySender(Scenario scenario) {
            super(scenario);
        }

        List<Input> log(String header, String key) {
            return List.of(new Input(text(words, HELLO), Map.of(header, key)));
        }
    }

    @Command(name = "send", description = "Hello world: send a message.")
    static final class Send extends TextSender {
        Send() {
            super(Scenario.HELLO, HELLO);
        }
    }

    @Command(name = "receive", description = "Hello world: print the messages that arrive.")
    static final class Receive extends Receiver {
        Receive() {
            super(Scenario.HELLO, MESSAGES);
        }
    }

    @Command(name = "new-task", description = "Work queue: send a task. Each dot in it is a second of work.")
    static final class NewTask extends TextSender {
        NewTask() {
            super(Scenario.WORK, HELLO);
        }
    }

    @Command(name = "worker", description = "Work queue: do tasks, and ack each when it is done.")
    static final class Worker extends Receiver {
        Worker() {
            super(Scenario.WORK, MESSAGES);
        }

        @Override
        void prepare(CommandSettings settings, Application application) {
            super.prepare(settings, application);
            settings.putDefault("work.workers", "1");
        }
    }

    @Command(name = "emit-log", description = "Fanout: send a log to every subscriber.")
    static final class EmitLog extends TextSender {
        EmitLog() {
            super(Scenario.FANOUT, "info: " + HELLO);
        }
    }

    @Command(name = "receive-logs", description = "Fanout: print every log from now on.")
    static final class ReceiveLogs extends Receiver {
        ReceiveLogs() {
            super(Scenario.FANOUT, LOGS);
        }
    }

    @Command(name = "emit-log-direct", description = "Direct: send a log with a severity.")
    static final class EmitLogDirect extends KeySender {
        @Parameters(index = "0", arity = "0..1", paramLabel = "SEVERITY", description = "Default: info.")
        private String severity = "info";

        EmitLogDirect() {
            super(Scenario.DIRECT);
        }

        @Override
        List<Input> inputs() {
            return log("severity", severity);
        }
    }

    @Command(name = "receive-logs-direct", description = "Direct: print the logs of some severities.")
    static final class ReceiveLogsDirect extends Receiver {
        @Parameters(arity = "1..*", paramLabel = "SEVERITY", description = "Such as info, warning or error.")
        private List<String> severities = new ArrayList<>();

        ReceiveLogsDirect() {
            super(Scenario.DIRECT, LOGS);
        }

        @Override
        void prepare(CommandSettings settings, Application application) {
            super.prepare(settings, application);
            bind(severities, application);
        }
    }

    @Command(name = "emit-log-topic", description = "Topic: send a log with a dotted key.")
    static final class EmitLogTopic extends KeySender {
        @Parameters(index = "0", arity = "0..1", paramLabel = "KEY", description = "Default: anonymous.info.")
        private String key = "anonymous.info";

        EmitLogTopic() {
            super(Scenario.TOPIC);
        }

        @Override
        List<Input> inputs() {
            return log("key", key);
        }
    }

    @Command(name = "receive-logs-topic", description = "Topic: print the logs whose key matches a pattern.")
    static final class ReceiveLogsTopic extends Receiver {
        @Parameters(arity = "1..*", paramLabel = "PATTERN", description = "* is one word, # is any number of words.")
        private List<String> patterns = new ArrayList<>();

        ReceiveLogsTopic() {
            super(Scenario.TOPIC, LOGS);
        }

        @Override
        void prepare(CommandSettings settings, Application application) {
            super.prepare(settings, application);
            bind(patterns, application);
        }
    }

    @Command(name = "rpc-client", description = "RPC: ask for Fibonacci numbers.")
    static final class RpcClient extends Sender {
        @Parameters(paramLabel = "N", description = "From 0 to 1000000. Default: 30.")
        private List<String> numbers = new ArrayList<>();

        RpcClient() {
            super(Scenario.RPC);
        }

        @Override
        List<Input> inputs() {
            return (numbers.isEmpty() ? List.of("30") : numbers)
                    .stream().map(Input::new).toList();
        }

        @Override
        String explain(Exception failure) {
            boolean unanswered = CauseChain.find(failure, BrokerException.class)
                    .filter(e -> e.kind() == Kind.UNROUTABLE || e.kind() == Kind.TIMEOUT)
                    .isPresent();
            return super.explain(failure) + (unanswered ? "\nStart a server with `warren rpc-server`." : "");
        }
    }

    @Command(name = "rpc-server", description = "RPC: answer requests for Fibonacci numbers.")
    static final class RpcServer extends Receiver {
        RpcServer() {
            super(Scenario.RPC, "[x] Awaiting RPC requests");
        }
    }
}
