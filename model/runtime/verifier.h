#pragma once

#include "model/runtime/dataset.h"
#include "model/runtime/random_operators.h"
#include "model/tensor/comparison/value_error.h"

#include <future>

namespace lapidary {

// Functions that let a comparison distinguish the rounding error of 16-bit floats from a defect.

/// The number of constants, Cast nodes and inputs of a 16-bit floating-point type.
std::int64_t countHalfPrecisionUses(const Model& model);

/// Multiplies each element of the weight matrices and kernels by 1 ± 2^-11, the largest rounding error of float16.
/// Other constants stay exact: an error that comes from one of them can be avoided by keeping its node in float32.
Model perturbWeights(const Model& model, unsigned seed);

/// Computes in float32 whatever `model` computes in 16 bits. An element of a constant that is the rounded value of its
/// counterpart in `source` takes the exact value, so that a correct conversion of `source` has the same outputs.
Model undoRounding(const Model& model, const Model& source);

/// Makes ONNX Runtime's CPU provider round every float16 value, which it otherwise passes on in float32.
Model enforceRounding(const Model& model, const Context& context);

struct VerifyOptions {
    Tolerance tolerance;
    ProviderOptions provider;
    bool findsFirstDifference = true;
    /// Tries larger sizes than the default ones first, because a size of 1 hides axis errors.
    bool searchesInputSizes = false;
    /// In a comparison across precisions, rounds every intermediate float16 value, as a float16 device does.
    bool enforcesRounding = true;
    /// Accepts a conversion's larger error if rounding the reference's weights alone causes as much.
    bool widensTolerance = true;
};

struct VerificationReport {
    struct Output {
        QString name;
        ValueError valueError;
    };
    /// The ids refer to the candidate model.
    struct FirstDifference {
        NodeId node = noId;
        ValueId value = noId;
        QString description; ///< A sentence that names the node and the value.
    };

    std::vector<Output> outputs;
    Verdict verdict = Verdict::Equal;
    /// Above 1 if the reference has a smaller batch size: the number of parts into which the inputs were split.
    std::int64_t samples = 1;
    bool samplesAreDistinct = true; ///< If false, the verdict cannot be Equal.
    bool isHalfPrecision = false;
    /// Above 1 if the tolerance was widened, because rounding the reference's weights changes its outputs as much.
    double toleranceFactor = 1;
    std::optional<FirstDifference> firstDifference;
    QStringList notices;

    /// Whether no output differs and at least one was compared.
    bool isVerifiedEqual() const;
    /// A warning for each output that could not be compared.
    std::vector<Diagnostic> listInconclusiveOutputs() const;
    /// The verdict in a sentence or two.
    QString formatSummary() const;
};

/// The reference model fails to run on the inputs.
class ReferenceRunError : public DiagnosticError {
public:
    using DiagnosticError::DiagnosticError;
};

/// Restates a ReferenceRunError of `work` without its node, which callers would take for one of the candidate.
auto catchReferenceRunError(const auto& work)
{
    try {
        return work();
    } catch (const ReferenceRunError& failure) {
        throwError(DiagnosticCode::RuntimeFailure, Tr::tr("The reference model does not run. %1"),
                   failure.diagnostic().message);
    }
}

/// The candidate model fails to run. The diagnostic has the node, if the runtime names one.
class CandidateRunError : public DiagnosticError {
public:
    using DiagnosticError::DiagnosticError;
};

struct LayerError;
struct LayerMatch;
struct LayerReport;

/// Runs a reference and a candidate model on a dataset, and compares their outputs, paired by name or else by position.
/// A single-element boolean input that the dataset does not set is tested with both values.
class Verifier {
public:
    /// Inputs are generated for `inputModel`, whose interface each candidate must have, apart from element types.
    Verifier(Model reference, Model inputModel, Dataset dataset, VerifyOptions options = {});

    /// The largest finite magnitude of each of the reference's float32 `values` and inputs.
    std::map<ValueId, float> measureRanges(const std::vector<ValueId>& values, const Context& context);
    /// Throws a ReferenceRunError or a CandidateRunError.
    VerificationReport verify(const Model& candidate, const Context& context = {});

    // In accuracy/layer_report.cpp. They throw as verify() does.
    /// Also compares the intermediate values, over the whole dataset.
    LayerReport compareLayers(const Model& candidate, const Context& context = {});
    /// The lowest SQNR among the outputs, by sample; nullopt where they are identical.
    std::vector<std::optional<double>> measureSamples(const Model& candidate, const Context& context = {});
    /// Runs both models on one sample, and also returns the `values` of the reference and the candidate.
    std::pair<RunResult, RunResult> runSample(const Model& candidate, size_t sample, const NamePairs& values,
                                              const Context& context = {});

private:
    struct Case {
        QString name;
        Inputs inputs;
        size_t firstPart = 0; ///< Its range in the batch's referenceInputs and expected.
        size_t partCount = 0;

        template <typename T>
        std::vector<T> selectParts(const std::vector<T>& parts) const
        {
            return {std::from_range, std::span(parts).subspan(firstPart, partCount)};
        }
    };
    /// Samples that share one load of each model.
    struct Batch {
        std::vector<Case> cases;
        std::vector<Inputs> referenceInputs;
        std::vector<RunResult> expected;
        bool overridesShapes = false;
        bool hasNegatedBooleans = false;
        std::shared_future<std::vector<RunResult>> actual; ///< Valid if a candidate ran concurrently.

        std::vector<Inputs> listInputs() const
        {
            return {std::from_range, cases | std::views::transform(&Case::inputs)};
        }
    };

    /// Runs a candidate on a batch's cases, while the reference does.
    using ConcurrentRun = std::function<std::vector<RunResult>(const Batch&)>;

    /// Stops when `visit` returns false.
    void forEachBatch(const std::vector<ValueId>& rangeValues, const Context& context,
                      const std::function<bool(const Batch&)>& visit, const ConcurrentRun& concurrentRun = {});
    VerificationReport beginVerification(const Model& candidate);
    void finishVerification(VerificationReport& result) const;
    std::vector<LayerError> describeLayers(const Model& candidate, std::span<const LayerMatch> matches) const;
    std::vector<Batch> runReferenceBatches(size_t& nextSample, size_t maxSampleCount, const RunOptions& options,
                                           const Context& context, const ConcurrentRun& concurrentRun = {});
    Batch runReference(std::vector<Case> cases, const RunOptions& options, const Context& context,
                       const ConcurrentRun& concurrentRun = {});
    std::vector<RunResult> runCandidate(const Model& candidate, const Batch& batch, const RunOptions& options,
                                        const Context& context) const;
    std::vector<RunResult> execute(const Model& model, std::vector<Inputs> inputSets, const Batch& batch,
                                   RunOptions options, const Context& context) const;
    /// Further runs of one batch, made only if an output of a conversion is outside the tolerance.
    struct RoundingRuns {
        std::vector<std::vector<RunResult>> perturbed;
        std::optional<Result<std::array<std::vector<RunResult>, 2>>> exact; ///< Of the reference and the candidate.
    };
    bool isRoundingError(const ValueError& valueError, const NamePairs::value_type& output, const Model& candidate,
                         const Batch& batch, const Case& sample, RoundingRuns& runs, const Context& context) const;
    void compareBatch(const Batch& batch, const Model& candidate, std::span<const RunResult> actual,
                      VerificationReport& result, const Context& context) const;
    std::optional<VerificationReport::FirstDifference>
    findFirstDifference(const Batch& batch, const Case& sample, const Model& candidate, const Context& context) const;

    Model m_reference;
    Model m_inputModel;
    Dataset m_dataset;
    VerifyOptions m_options;

    // These three describe the current candidate.
    Tolerance m_tolerance;
    bool m_isConversion = false; ///< The candidate computes in a different precision than the reference.
    RandomMode m_randomMode = RandomMode::DistinctSeeds;
    std::vector<Batch> m_firstBatches; ///< Cached for further candidates; memory must not grow with the dataset.
    size_t m_cachedSampleCount = 0;
    QStringList m_notices;
};

/// Verifies one candidate. A thrown DiagnosticError has a node only if the candidate fails to run.
VerificationReport verifyModels(const Model& reference, const Model& candidate, Dataset dataset = Dataset(),
                                const VerifyOptions& options = {}, const Context& context = {});

/// Compares a model's outputs with the files in `directory`: output_0.pb…, or NAME.npy. Inputs missing from `dataset`
/// are also read from it. If `dataset` has a sample directory, `directory` has a subdirectory for each sample, as `run`
/// writes them.
VerificationReport verifyAgainstFiles(const Model& model, const Dataset& dataset, const QString& directory,
                                      const VerifyOptions& options = {}, const Context& context = {});

} // namespace lapidary
