package io.sluice.cli.schema;

import picocli.CommandLine.Command;

/** {@code sluice schema}: the commands on the registry. */
@Command(
    name = "schema",
    description = "Register, list and inspect schemas.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      RegisterCommand.class,
      ListCommand.class,
      ShowCommand.class,
      DiffCommand.class,
      ErdCommand.class,
      CreateTableCommand.class,
    })
public final class SchemaCommand {}
