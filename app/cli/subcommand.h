#pragma once

#include "app/cli/console.h"
#include "model/edits/edit.h"
#include "model/io/model/save.h"
#include "model/io/tensor/read.h"

#include <CLI/CLI.hpp>

namespace lapidary {
struct LayerReport;
}

namespace lapidary::cli {

/// Adds a subcommand and returns it, so that the caller can add options and a callback. The callback throws
/// DiagnosticError to exit with 1, or CLI::ValidationError to exit with 2.
CLI::App& addSubcommand(CLI::App& program, const std::string& name, const std::string& summary,
                        const std::string& example);

Model loadModelOrThrow(const std::string& path);

/// Adds --external-data, --embed and the other storage options.
void addStorageOptions(CLI::App& subcommand, SaveOptions& options);
void save(const Model& model, const std::string& path, const SaveOptions& options);

void addBenchmark(CLI::App& program);
/// Takes the words after `--` from `words`.
void addReduce(CLI::App& program, std::vector<std::string>& words);
/// Returns the same rows for --json.
QJsonArray printLayerErrors(const LayerReport& report);

void addCheck(CLI::App& program);
void addTargets(CLI::App& program);
void addConvert(CLI::App& program);
/// One for each edit descriptor that has a summary.
void addEditSubcommands(CLI::App& program);
void addDiff(CLI::App& program);

void addInfo(CLI::App& program);

void addProviders(CLI::App& program);
void addRun(CLI::App& program);
void addSetIo(CLI::App& program);
void addVerify(CLI::App& program);

/// Expands options such as sio4onnx's -if to their long names, because CLI11 would read -i with the value f.
void expandSetIoOptions(std::vector<std::string>& words);

/// What every editing subcommand takes besides the parameters of its edit.
struct EditArguments {
    std::string model;
    std::string output;
    SaveOptions storage;
    std::string record; ///< The recipe to append the edit to.
    ApplyOptions options;
    bool quiet = false;
};

/// Adds all of them except the model, the output and `quiet`.
void addCommonEditOptions(CLI::App& subcommand, EditArguments& arguments, bool runsModel);

/// Loads, applies, reports and saves.
void runEdit(const EditArguments& arguments, Edit edit);

/// Adds an option whose text is passed to `onValue`, whose DiagnosticError becomes a usage error.
CLI::Option* addParsedOption(CLI::App& subcommand, const std::string& name, const std::string& valueName,
                             const std::string& help, std::function<void(const QString&)> onValue);

/// Adds -dimensions, -datatype, -row, -column and the other read options.
void addReadOptions(CLI::App& subcommand, ReadOptions& options);
/// Adds --size, --fit, --layout, --channels, --preset, --mean and --std.
void addImagePreprocessingOptions(CLI::App& subcommand, ImagePreprocessingOptions& options);

/// Adds --runtime and --timeout.
void addRuntimeOptions(CLI::App& subcommand);
/// Adds the options of an edit that runs the model: --sample, --samples and the image options.
void addSampleOptions(CLI::App& subcommand, DatasetOptions& dataset);

/// The arguments shared by `run` and `verify`.
struct RunArguments {
    DatasetOptions dataset;
    ProviderOptions provider;

    void addTo(CLI::App& subcommand);
};

} // namespace lapidary::cli
