#pragma once

#include "model/analysis/operator_schema.h"
#include "views/common/selection.h"

#include <QTextBrowser>
#include <QUrl>

namespace lapidary {

/// Shows the properties of the selection: the model, a node or a value.
class Inspector : public QTextBrowser {
    Q_OBJECT

public:
    Inspector(const Document& document, Selection& selection, QWidget* parent = nullptr);

    /// Loads nothing: images and links in a document must never cause disk or network access.
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }

signals:
    void tensorRequested(lapidary::ValueId id);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    void handleLink(const QUrl& url);

    const Document& m_document;
    Selection& m_selection;
    Item m_displayedItem;
};

/// Builds the inspector's HTML. Parameters are plain text unless their name contains "html".
class InspectorHtmlBuilder {
public:
    void addTitle(const QString& text, const QString& subtitle = {});
    void addSection(const QString& heading);
    /// Does nothing if `value` is empty.
    void addTextRow(const QString& label, const QString& value);
    void addHtmlRow(const QString& label, const QString& valueHtml);
    void addParagraph(const QString& text);
    void addDiagnostic(const Diagnostic& diagnostic);
    void addHtml(const QString& html);
    void addHtmlParagraph(const QString& html, int margin);
    /// Adds a section, unless `count` is 0. Calls `addRow` for up to 100 items, and then states how many are omitted.
    void addRows(const QString& heading, qsizetype count, const std::function<void(qsizetype)>& addRow);

    QString finish();

private:
    void endTable();

    QString m_html;
    bool m_inTable = false;
};

QString formatMutedText(const QString& text);
/// A link that triggers `command` on `item` in the inspector: "item" selects it, and "tensor" opens it.
QString formatLink(Item item, const QString& text, const QString& command = "item");
Item parseItemUrl(const QUrl& url);

struct InspectorContent {
    QString html;
    QString markdown; ///< The operator's documentation, displayed after `html`.
};

InspectorContent describeModel(const Document& document);
InspectorContent describeNode(const Document& document, NodeId id);
InspectorContent describeValue(const Document& document, ValueId id);
InspectorContent describeNodes(const Document& document, const std::vector<NodeId>& nodes);

/// Returns HTML with a link to the value and, on the next line, its type and the elements of a small constant.
QString formatValueCell(const Document& document, ValueId id);
QString formatNodeLink(const Index& index, NodeId id);
/// For a function call, returns a schema built from the function's input and output names.
std::optional<OperatorSchema> findNodeSchema(const Index& index, const Node& node);
QString formatSchemaMarkdown(const OperatorSchema& doc);
void addMetadata(InspectorHtmlBuilder& builder,
                 const google::protobuf::RepeatedPtrField<onnx::StringStringEntryProto>& entries);
/// Formats up to `maxCount` elements of an in-memory constant. Returns an empty string for any other value.
QString formatFirstElements(const Model& model, ValueId id, std::int64_t maxCount);

} // namespace lapidary
