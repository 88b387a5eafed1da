@echo off
rem Starts Warren. It reads:
rem   JAVA_HOME     the Java to use, in place of the one on the PATH
rem   JAVA_OPTS     more options for the JVM, separated by spaces
rem   WARREN_CACHE  the folder for the class-data archive, or "off"
setlocal DisableDelayedExpansion

set "_java="
if defined JAVA_HOME set "_java=%JAVA_HOME:"=%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "_java=%%~$PATH:j"
if not exist "%_java%" goto noJava

rem Warren makes the archive after the first command, and again when Java or Warren has changed.
set "_cache=%WARREN_CACHE%"
if not defined _cache set "_cache=%LOCALAPPDATA%\warren"
set "_archive=%_cache%\classes.jsa"
if "%_cache%"=="off" set "_archive="

rem These end before the optimizing compiler would pay for itself.
set "_quick="
for %%c in (send new-task emit-log emit-log-direct emit-log-topic rpc-client check test queues init completion) do (
    if "%~1"=="%%c" set "_quick=-XX:TieredStopAtLevel=1 -XX:-UsePerfData"
)

set "_share="
if not exist "%_archive%" goto checkJava
rem The JVM would say on standard output that it ignores a stale archive.
set _share="-XX:SharedArchiveFile=%_archive%" -Xlog:cds*=off
goto run

:checkJava
"%_java%" -version 2>&1 | findstr /r /c:"version .1[7-9]" /c:"version .[2-9][0-9]" >nul
if errorlevel 1 goto oldJava

:run
"%_java%" %JAVA_OPTS% %_quick% %_share% "-Ddev.warren.class-data=%_archive%" -jar "%~dp0..\libexec\warren.jar" %*
exit /b %errorlevel%

:noJava
echo There is no java.exe in JAVA_HOME\bin or, if that is not set, on the PATH. Warren needs Java 17 or newer.>&2
exit /b 1

:oldJava
echo "%_java%" is too old. Warren needs Java 17 or newer: install it, and set JAVA_HOME or put it on the PATH.>&2
exit /b 1
