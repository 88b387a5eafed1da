package dev.warren.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;

/** A count of stored messages that rewrites its own line, if standard error is a terminal and nobody types there. */
final class Progress implements AutoCloseable {
    private final PrintWriter err;
    private final boolean visible = isTerminal(2) && !isTerminal(0);
    private long shown;

    Progress(PrintWriter err) {
        this.err = err;
    }

    /** Java tells only whether input and output are both terminals, and the input here is a pipe. */
    private static boolean isTerminal(int descriptor) {
        try {
            return Path.of("/dev/fd", Integer.toString(descriptor))
                    .toRealPath()
                    .toString()
                    .matches("/dev/(pts/|tty).*");
        } catch (IOException | RuntimeException noSuchDevice) {
            return false;
        }
    }

    void show(long stored) {
        if (visible && stored != shown) {
            shown = stored;
            err.print("\r" + stored + " stored");
            err.flush();
        }
    }

    @Override
    public void close() {
        if (shown > 0) {
            err.print("\r" + " ".repeat((shown + " stored").length()) + "\r");
            err.flush();
        }
    }
}
