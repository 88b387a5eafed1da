package dev.warren.service.application;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs {@link PlainApplication} from the given jars in a class loader of its own, as {@code mvn camel:run} would. */
public final class Container {

    private Container() {}

    public static void main(String[] jars) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String jar : jars) {
            urls.add(Path.of(jar).toUri().toURL());
        }
        ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass(Container.class.getPackageName() + ".PlainApplication")
                .getMethod("main", String[].class)
                .invoke(null, (Object) new String[0]);
    }
}
