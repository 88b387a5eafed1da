package dev.warren.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads UTF-8 text line by line, as bytes, in memory bounded by the longest line allowed. Empty lines and a byte order
 * mark are passed over.
 */
final class Lines {
    static final int LONGEST = 16 << 20;

    private static final byte[] MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final InputStream in;
    private final byte[] buffer = new byte[64 << 10];
    private int position;
    private int limit;
    private byte lastEnd;
    private long ends;
    private long number;

    Lines(InputStream in) {
        this.in = in;
    }

    /** The number of the line that was read last, from one. */
    long number() {
        return number;
    }

    /** The next line without its end, or null after the last. */
    byte @Nullable [] next() throws IOException {
        while (fill()) {
            number = ends + 1;
            byte[] line = read();
            if (number == 1 && Arrays.equals(line, 0, Math.min(line.length, MARK.length), MARK, 0, MARK.length)) {
                line = Arrays.copyOfRange(line, MARK.length, line.length);
            }
            if (line.length > 0) {
                return checked(line);
            }
        }
        return null;
    }

    private byte[] read() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream(0);
        while (fill()) {
            int start = position;
            while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            if (line.size() + position - start > LONGEST) {
                throw new Failure(
                        "Line " + number + " is longer than " + (LONGEST >> 20) + " MiB. Send it with --file.");
            }
            line.write(buffer, start, position - start);
            if (position < limit) {
                byte end = buffer[position++];
                ends += end == '\n' && lastEnd == '\r' && line.size() == 0 ? 0 : 1;
                lastEnd = end;
                break;
            }
        }
        return line.toByteArray();
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, in.read(buffer));
        }
        return position < limit;
    }

    private byte[] checked(byte[] line) {
        String text = new String(line, StandardCharsets.UTF_8);
        if (text.indexOf('\0') >= 0 || !Arrays.equals(text.getBytes(StandardCharsets.UTF_8), line)) {
            throw new Failure(
                    "Line " + number + " is not UTF-8 text. Convert it, or send bytes as they are with --file.");
        }
        return line;
    }
}
