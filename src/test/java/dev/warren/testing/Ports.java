package dev.warren.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Free loopback ports. */
public final class Ports {

    private static final Set<Integer> GIVEN = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** A port below the ephemeral range, so that no outgoing connection takes it while its server restarts. */
    public static int free() {
        return ThreadLocalRandom.current()
                .ints(1000, 10_000, 32_000)
                .filter(port -> GIVEN.add(port) && canBind(port))
                .findFirst()
                .orElseThrow();
    }

    private static boolean canBind(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
