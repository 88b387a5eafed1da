package dev.warren.console;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.lang.management.ManagementFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the console from shrinking the routes' heap. Loading its classes sets off a collection while the heap is nearly
 * empty, at which G1 would give most of it back, and the routes would then pause several times as often.
 */
final class Heap {
    private static final Logger LOG = LoggerFactory.getLogger(Heap.class);
    private static final String MOST_FREE = "MaxHeapFreeRatio";

    private Heap() {}

    /** Tells the JVM not to shrink its heap, unless the user has said when it should. */
    static void keepSize() {
        try {
            HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            if (jvm != null && jvm.getVMOption(MOST_FREE).getOrigin() == VMOption.Origin.DEFAULT) {
                jvm.setVMOption(MOST_FREE, "100");
            }
        } catch (IllegalArgumentException | NoClassDefFoundError e) {
            LOG.debug("This JVM has no option {}", MOST_FREE, e);
        }
    }
}
