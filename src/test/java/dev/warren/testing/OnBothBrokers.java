package dev.warren.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.ClassTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test class twice: as {@link OnEmbedded}, then as {@link OnRabbit}. Take the {@link TestBroker} in the
 * constructor, a {@code @BeforeEach} or a test, since {@code @BeforeAll} runs once for both.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ClassTemplate
@ExtendWith(BothBrokers.class)
public @interface OnBothBrokers {}
