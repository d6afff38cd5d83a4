package dev.weft.cli.program;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A program that is ready to be executed.
 *
 * @param variables what to add to the user's environment
 */
public record Executable(List<String> command, Map<String, String> variables, Path directory) {}
