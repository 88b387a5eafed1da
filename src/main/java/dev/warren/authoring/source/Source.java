package dev.warren.authoring.source;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import org.apache.camel.util.function.ThrowingSupplier;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/**
 * The text of a file, with plain line ends and no byte order mark.
 *
 * @param name the file as messages name it
 * @param path its place in the routes folder
 */
public record Source(String name, String path, String text) {

    public static final int MAX_BYTES = 2 * 1024 * 1024;

    /** The text of a file that is in no subfolder. */
    public Source(String name, String text) {
        this(name, FileNames.last(name), text);
    }

    /**
     * Reads a file.
     *
     * @throws InvalidFileException if the file is unreadable, too large or not Unicode text
     */
    public static Source read(String name, ThrowingSupplier<InputStream, IOException> file) {
        try (InputStream in = file.get()) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new InvalidFileException(Position.startOf(name), "the file is over the limit of 2 MB; split it");
            }
            return new Source(name, decode(name, bytes).lines().collect(Collectors.joining("\n", "", "\n")));
        } catch (IOException e) {
            throw new InvalidFileException(Position.startOf(name), "cannot read the file: " + e);
        }
    }

    private static String decode(String name, byte[] bytes) throws IOException {
        StringWriter text = new StringWriter();
        try {
            new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString();
        } catch (CharacterCodingException e) {
            Source garbled = new Source(name, new String(bytes, StandardCharsets.UTF_8));
            throw new InvalidFileException(
                    garbled.positionOf(0xFFFD), "this is not UTF-8 text; save the file as UTF-8");
        }
    }

    /** Where a character first appears. */
    Position positionOf(int codePoint) {
        return positionAt(Math.max(0, text.indexOf(codePoint)));
    }

    Position positionAt(int index) {
        String before = text.substring(0, index);
        int line = 1 + (int) before.chars().filter(c -> c == '\n').count();
        return new Position(name, line, before.length() - before.lastIndexOf('\n'));
    }
}
