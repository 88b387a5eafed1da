package dev.warren.campaign;

import java.util.concurrent.Executors;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.main.Main;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;

/** Camel Main on the stock component, with Warren off the class path. Arguments: the addresses, a folder of routes. */
final class StockMain extends Main {

    public static void main(String[] arguments) throws Exception {
        CachingConnectionFactory factory = new CachingConnectionFactory();
        factory.setAddresses(arguments[0]);
        // With the client's few threads, the callers would starve their own server, and nothing would move.
        factory.setExecutor(Executors.newCachedThreadPool());
        Main main = new StockMain();
        main.bind("connectionFactory", factory);
        main.configure().setRoutesIncludePattern("file:" + arguments[1] + "/*.yaml");
        // Its usual second between tries blocks the consumer, and the run would take hours.
        main.addProperty("camel.component.spring-rabbitmq.retry-delay", "1");
        main.run();
    }

    @Override
    protected CamelContext createCamelContext() {
        CamelContext context = super.createCamelContext();
        context.getGlobalOptions().put(Exchange.LOG_EIP_NAME, "route");
        return context;
    }
}
