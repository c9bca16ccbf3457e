#pragma once

#include "model/session/document.h"

#include <QTreeWidget>

namespace lapidary {

/// What the user has set in the Run panel, by the name of the input or symbol.
struct RunInputSettings {
    QString sampleDirectory;
    bool hasImageSamples = false;
    std::map<std::string, QString> files;
    std::map<std::string, QString> typed;
    std::map<std::string, QString> shapes;
    std::map<std::string, QString> sizes;
    std::map<std::string, ImagePreprocessingOptions> images;
};

/// The data source and shape of each input of a run. User settings are keyed by name and persist across edits.
class InputsTable : public QTreeWidget {
    Q_OBJECT

public:
    enum Column { NameColumn, ShapeColumn, SourceColumn };

    explicit InputsTable(const Document& document, QWidget* parent = nullptr);

    const RunInputSettings& choices() const { return m_choices; }
    void setChoices(RunInputSettings choices);
    DatasetOptions datasetOptions() const;
    /// Returns the symbols whose size is still undetermined, each with its default size.
    std::map<std::string, std::int64_t> getUnresolvedSizes() const;
    /// The dataset for verifying edits: the same data, without the sizes that only affect random inputs.
    DatasetOptions getVerificationDataset() const;
    void setSize(const std::string& symbol, std::int64_t size);

    /// Assigns `path` to the selected input, or else to the first compatible input.
    void useFile(const QString& path);
    /// `directory` contains either the inputs of one sample or a dataset of samples.
    Result<void> useDirectory(const QString& directory);
    /// Resets the selected row, or all rows if none is selected.
    void useRandom();

    /// Returns the preprocessing options of the first image input, or nullopt if there is none.
    std::optional<ImagePreprocessingOptions> imageOptions() const;
    void setImageOptions(const ImagePreprocessingOptions& options);

signals:
    void datasetOptionsChanged();

protected:
    void showEvent(QShowEvent* event) override;

private:
    enum class Role { Input, Overridable, Output, Symbol };
    struct Row {
        Role role;
        std::string name;
    };

    void handleModelChanged(const Model& previous);
    void followPreprocessingSteps();
    std::map<std::string, std::int64_t> computeDefaultSizes() const;
    using TextMap = std::map<std::string, QString>;

    void refresh();
    void addRow(Role role, const std::string& name, const QString& shape, const QString& source);
    void applyCellEdit(const QTreeWidgetItem* item, int column);
    const Row* selectedRow() const;
    std::optional<std::string> findImageInput() const;
    const Index& index() const { return m_document.current().index(); }

    const Document& m_document;
    std::vector<Row> m_rows;
    RunInputSettings m_choices;
    /// For each preprocessing step up to the current one, the image options before it.
    std::vector<std::map<std::string, ImagePreprocessingOptions>> m_imagesBeforePreprocessing;
    /// The previous sizes of dimensions that edits made symbolic.
    std::map<std::string, std::int64_t> m_previousStaticSizes;
};

} // namespace lapidary
