package service;

import org.apache.camel.main.Main;

/** Runs every RouteBuilder of this package until the process is told to stop. */
public final class Service {

    private Service() {}

    public static void main(String[] args) throws Exception {
        new Main(Service.class).run(args);
    }
}
