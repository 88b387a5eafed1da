# Build in the unpacked archive: docker build -t warren .
# The image runs the project in /service. Mount one there, or copy it in: FROM warren, COPY . /service
FROM eclipse-temurin:17-jre-jammy

COPY bin/warren /opt/warren/bin/
COPY libexec/warren.jar /opt/warren/libexec/
RUN useradd --uid 10001 --no-create-home warren && install -d -o warren /service

ENV PATH=/opt/warren/bin:$PATH \
    JAVA_OPTS=-XX:MaxRAMPercentage=60 \
    WARREN_CACHE=off \
    WARREN_HTTP_PORT=8080
USER 10001
WORKDIR /service
EXPOSE 8080

HEALTHCHECK --interval=10s --start-period=30s CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/$WARREN_HTTP_PORT && printf 'GET /observe/health/ready HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && head -n 1 <&3 | grep -q ' 200 '"]
ENTRYPOINT ["warren"]
CMD ["run"]
