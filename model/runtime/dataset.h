#pragma once

#include "model/ir/shapes/input_shapes.h"
#include "model/runtime/inputs.h"

namespace lapidary {

/// Converts an image to an input. Unset options are derived from the input's shape.
struct ImageInputOptions {
    std::string input; ///< Empty for every input.
    std::optional<int> width;
    std::optional<int> height;
    std::optional<ImageLayout> layout;
    std::optional<ImageChannels> channels;
    ImageFit fit = ImageFit::Stretch;
    Normalization normalization;
    int padding = ImagePreprocessingOptions().padding;

    static ImageInputOptions fromPreprocessing(std::string input, const ImagePreprocessingOptions& options);
    ImagePreprocessingOptions resolve(const Shape& shape) const;
    void fields(this auto& self, auto&& field)
    {
        field("input", self.input);
        field("width", self.width);
        field("height", self.height);
        field("layout", self.layout);
        field("channels", self.channels);
        field("fit", self.fit);
        field("mean", self.normalization.mean);
        field("std", self.normalization.deviation);
        field("pad", self.padding);
    }
};

/// A model's inputs as specified in the GUI, on the command line or in a recipe.
struct DatasetOptions {
    /// For a model with one input, a tensor or image file for each sample; otherwise an .npz file or a subdirectory.
    QString sampleDirectory;
    // These apply to every sample, and take precedence over its own files.
    std::vector<NamedArgument> files;
    std::vector<NamedArgument> typed;
    std::vector<NamedArgument> shapes; ///< Names may contain the wildcard `*`.
    std::vector<NamedArgument> sizes;  ///< The sizes of symbols.
    QString directory;                 ///< Contains input_0.pb…
    unsigned seed = 0;                 ///< For the randomly generated inputs.
    std::vector<ImageInputOptions> images;

    bool hasData() const
    {
        return !sampleDirectory.isEmpty() || !files.empty() || !typed.empty() || !directory.isEmpty();
    }
    /// The fields that a recipe step records.
    void fields(this auto& self, auto&& field)
    {
        const auto optionalField = [&]<typename Member>(const char* key, Member& member) {
            if (!std::is_const_v<Member> || std::size(member) > 0)
                field(key, member);
        };
        field("samples", self.files);
        optionalField("sample_directory", self.sampleDirectory);
        optionalField("sample_values", self.typed);
        optionalField("sample_shapes", self.shapes);
        optionalField("sample_images", self.images);
    }
};

/// The samples that a model is run on, read one at a time. With no sample directory, there is one sample.
class Dataset {
public:
    /// An input name may belong to any of `models`; the first that has it determines its type.
    Dataset(DatasetOptions options, std::vector<Model> models);
    explicit Dataset(InputSpecification sample = {}) : m_sample(std::move(sample)) {}

    size_t size() const { return std::max<size_t>(m_samplePaths.size(), 1); }
    /// The name of its file or subdirectory; empty if there is no sample directory.
    QString getSampleName(size_t index) const;
    /// `shapes` replace the declared shapes of those inputs, and the size of an image. Throws a DiagnosticError.
    InputSpecification readSample(size_t index, QStringList& notices,
                                  const std::map<std::string, Shape>& shapes = {}) const;

private:
    void listSamples();
    const Index& findIndexContaining(const std::string& name) const;

    DatasetOptions m_options;
    std::vector<Model> m_models;
    InputSpecification m_sample; ///< What all samples share, without the files.
    QStringList m_samplePaths;
};

} // namespace lapidary
