package dev.warren.bench.contenders;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;

/**
 * What the driver tells a contender, through the {@code application.properties} of its working folder.
 *
 * @param name the start of the names of the contender's own queues
 * @param out the queue, and the exchange if there is one, that the job's contenders publish to
 * @param count the messages in a round
 */
public record Plan(
        Work work,
        Twist twist,
        String url,
        String name,
        String out,
        int count,
        int bytes,
        int consumers,
        int prefetch) {

    /** The deliveries that one ack covers, for the peers that can batch acks. */
    public static final int ACK_BATCH = 50;
    /** The confirms that may be open, for the peers that can pipeline them. */
    public static final int WINDOW = 2_000;
    /** The file that {@link Work#SPLIT} reads. */
    public static final String LINES = "input/lines.txt";

    private static final String FILE = "application.properties";

    static Plan read() throws IOException {
        Properties all = new Properties();
        try (Reader reader = Files.newBufferedReader(Path.of(FILE))) {
            all.load(reader);
        }
        return new Plan(
                Work.valueOf(all.getProperty("work")),
                Twist.valueOf(all.getProperty("twist")),
                all.getProperty("url"),
                all.getProperty("name"),
                all.getProperty("out"),
                Integer.parseInt(all.getProperty("count")),
                Integer.parseInt(all.getProperty("bytes")),
                Integer.parseInt(all.getProperty("consumers")),
                Integer.parseInt(all.getProperty("prefetch")));
    }

    public void write(Path folder) throws IOException {
        Properties all = new Properties();
        all.setProperty("work", work.name());
        all.setProperty("twist", twist.name());
        all.setProperty("url", url);
        all.setProperty("name", name);
        all.setProperty("out", out);
        all.setProperty("count", String.valueOf(count));
        all.setProperty("bytes", String.valueOf(bytes));
        all.setProperty("consumers", String.valueOf(consumers));
        all.setProperty("prefetch", String.valueOf(prefetch));
        all.setProperty("go", go());
        all.setProperty("exchange", twist.hasExchange() ? out : "default");
        if (!work.consumes()) {
            all.setProperty("padding", padding());
        }
        try (Writer writer = Files.newBufferedWriter(folder.resolve(FILE))) {
            all.store(writer, null);
        }
    }

    /** The queues that the contender reads. */
    public List<String> sources() {
        return IntStream.range(0, work.consumes() ? twist.sources() : 0)
                .mapToObj(index -> name + ".in" + index)
                .toList();
    }

    public String dead() {
        return sources().get(0) + ".dead";
    }

    /** The queue in which the driver starts a round, with the number of messages as text. */
    public String go() {
        return name + ".go";
    }

    /** What a route puts after a message's number and a space, to come to the job's size. */
    public String padding() {
        return "x".repeat(bytes - String.valueOf(count).length() - 1);
    }

    /** A message's number, a space, and padding. */
    public byte[] body(int number) {
        byte[] body = new byte[bytes];
        Arrays.fill(body, (byte) 'x');
        byte[] start = (number + " ").getBytes(US_ASCII);
        System.arraycopy(start, 0, body, 0, start.length);
        return body;
    }
}
