#pragma once

#include "model/edits/compose/extract_part.h"
#include "views/common/selection.h"
#include "views/edits/edit_dialog.h"
#include "views/tensor/tensor_page.h"

namespace lapidary {

/// The target of an edit command: a model snapshot and the selection in it.
struct EditSelection {
    Model model;
    ShapesPtr shapes;
    Item item;
    std::vector<NodeId> nodes;

    const Index& index() const { return model.index(); }
    /// The selected value, or the first output of the selected node; else noId.
    ValueId value() const
    {
        return item.node == noId || index().node(item.node).outputs.empty() ? item.value
                                                                            : index().node(item.node).outputs.front();
    }
    /// Empty if there is no value().
    QString valueName() const { return value() == noId ? QString() : QString::fromUtf8(index().value(value()).name); }
};

/// Each function adds the fields of one edit to `dialog` and sets its edit factory.

void buildPrefixForm(EditDialog& dialog, const EditSelection& selection);
void buildReplaceInNamesForm(EditDialog& dialog, const EditSelection& selection);
void buildRenameForm(EditDialog& dialog, const EditSelection& selection);

void buildMergeForm(EditDialog& dialog, const EditSelection& selection);

void buildAddNodeForm(EditDialog& dialog, const EditSelection& selection);
void buildInsertNodeForm(EditDialog& dialog, const EditSelection& selection);
void buildReplaceNodesForm(EditDialog& dialog, const EditSelection& selection);
void buildAttributesForm(EditDialog& dialog, const EditSelection& selection);
void buildReconnectForm(EditDialog& dialog, const EditSelection& selection);
void buildBypassForm(EditDialog& dialog, const EditSelection& selection);
void buildDeleteForm(EditDialog& dialog, const EditSelection& selection);
void buildPruneForm(EditDialog& dialog, const EditSelection& selection);

void buildAddOutputForm(EditDialog& dialog, const EditSelection& selection);
void buildRemoveOutputForm(EditDialog& dialog, const EditSelection& selection);
void buildRemoveInputForm(EditDialog& dialog, const EditSelection& selection);
void buildReorderForm(EditDialog& dialog, const EditSelection& selection);
void buildCastForm(EditDialog& dialog, const EditSelection& selection);
void buildLayoutForm(EditDialog& dialog, const EditSelection& selection);
void buildPreprocessingForm(EditDialog& dialog, const EditSelection& selection);
void buildPostprocessingForm(EditDialog& dialog, const EditSelection& selection);

void buildReplaceWeightForm(EditDialog& dialog, const EditSelection& selection);
void buildFreezeInputForm(EditDialog& dialog, const EditSelection& selection);
void buildWeightToInputForm(EditDialog& dialog, const EditSelection& selection);

void buildMetadataForm(EditDialog& dialog, const EditSelection& selection);
void buildDocStringForm(EditDialog& dialog, const EditSelection& selection);

struct ModelHeader;
NameList* addPortList(EditDialog& dialog, const QString& label, const Index& index, std::span<const ValueId> ports,
                      int features);
/// Adds fields initialized from `model`. The returned function returns only the modified ones.
std::function<ModelHeader()> addHeaderFields(EditDialog& dialog, const onnx::ModelProto& model);

/// Adds a field for each parameter that has a label, and makes the dialog apply the edit.
void buildDefaultForm(EditDialog& dialog, const EditDescriptor& descriptor, const Index& index);

/// A page for weight `id` of `document`, with editable cells. It follows each edit, and may outlive `document`.
TensorPage* makeEditableWeightPage(Document& document, ValueId id);
/// Makes such a page follow the weight of its name in `document`, which replaces the one that it has outlived.
void attachWeightPage(TensorPage& page, Document& document);

class GraphView;

/// The fields of an extraction. Modeless, so that values can be selected in the graph, which highlights the result.
class ExtractForm : public QObject {
    Q_OBJECT
public:
    ExtractForm(EditDialog& dialog, Document& document, Selection& selection, GraphView& view);

    EditDialog& dialog() const { return m_dialog; }
    void addStartValue(const QString& value) { addValue(*m_from, value); }
    void addEndValue(const QString& value) { addValue(*m_to, value); }
    void keepNodes(const std::vector<NodeId>& nodes);

private:
    QLineEdit* makeValueLineEdit(const RowList& list, const QString& value);
    void addValue(RowList& list, const QString& value);
    ExtractPart makeEdit() const;
    void computeSubgraph();
    void showSubgraph(const Result<ExtractPart::GraphCut>& cut);
    void inferTypesByRun();

    EditDialog& m_dialog;
    Document& m_document;
    GraphView& m_view;
    QAbstractItemModel* m_valueNames;
    RowList* m_nodeRows;
    RowList* m_from;
    RowList* m_to;
    QLabel* m_summary;
    RowList* m_inputs;
    RowList* m_outputs;
    RowList* m_sizes;
    QPushButton* m_inferTypesButton;
    std::vector<std::string> m_nodes;
    std::vector<NodeId> m_subgraphNodes;
    std::vector<ValueId> m_ports; ///< The value of each row of m_inputs, followed by those of m_outputs.
    Job m_job;
};

} // namespace lapidary
