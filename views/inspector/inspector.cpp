#include "views/inspector/inspector.h"

#include "model/analysis/summary/summary.h"
#include "model/base/text.h"

#include <QScrollBar>
#include <QTextBlock>

namespace lapidary {
namespace {

void addStorage(InspectorHtmlBuilder& builder, const Document& document)
{
    std::set<std::string> dataFiles;
    std::uint64_t externalBytes = 0;
    for (const auto& source : document.current().sources() | std::views::values) {
        if (source->isExternal()) {
            dataFiles.insert(source->location());
            externalBytes += source->payload.bytes->size();
        }
    }
    if (document.file())
        builder.addTextRow(Tr::tr("File size"), formatBytes(document.file()->size()));
    if (document.isModified() && document.getEstimatedFileSize() > 0)
        builder.addTextRow(Tr::tr("Size as edited"), formatBytes(document.getEstimatedFileSize()));
    if (dataFiles.size() == 1)
        builder.addTextRow(Tr::tr("External data"),
                           Tr::tr("%1 in %2").arg(formatBytes(externalBytes), *dataFiles.begin()));
    else if (!dataFiles.empty())
        builder.addTextRow(
            Tr::tr("External data"),
            Tr::tr("%1 in %2 files").arg(formatBytes(externalBytes), formatCount(std::ssize(dataFiles))));
}

} // namespace

void addMetadata(InspectorHtmlBuilder& builder,
                 const google::protobuf::RepeatedPtrField<onnx::StringStringEntryProto>& entries)
{
    builder.addRows(Tr::tr("Metadata"), entries.size(),
                    [&](qsizetype i) { builder.addTextRow(toQt(entries[i].key()), toQt(entries[i].value())); });
}

InspectorContent describeModel(const Document& document)
{
    const Model& model = document.current();
    const onnx::ModelProto& proto = model.skeleton();
    const QFileInfo file(document.path());
    InspectorHtmlBuilder builder;
    builder.addTitle(document.file() ? file.fileName() : toQt(proto.graph().name()),
                     document.file() ? file.path() : QString());
    builder.addParagraph(toQt(proto.doc_string()));
    builder.addParagraph(toQt(proto.graph().doc_string()));

    builder.addSection(Tr::tr("Model"));
    builder.addTextRow(Tr::tr("Producer"), toQt(proto.producer_name() + ' ' + proto.producer_version()));
    builder.addTextRow(Tr::tr("IR version"), QString::number(proto.ir_version()));
    const QStringList opsets = mapToStrings(proto.opset_import(), [&](const auto& opset) {
        return toQt(getDomainDisplayName(opset.domain())) + u' ' + QString::number(opset.version());
    });
    builder.addTextRow(Tr::tr("Opsets"), opsets.join(u'\n'));
    builder.addTextRow(Tr::tr("Domain"), toQt(proto.domain()));
    builder.addTextRow(Tr::tr("Version"),
                       proto.model_version() != 0 ? QString::number(proto.model_version()) : QString());
    builder.addTextRow(Tr::tr("Graph"), toQt(proto.graph().name()));
    builder.addTextRow(Tr::tr("Nodes"), formatCount(std::ssize(model.index().nodes())));
    builder.addTextRow(Tr::tr("Functions"),
                       proto.functions().empty() ? QString() : formatCount(proto.functions_size()));
    builder.addTextRow(Tr::tr("Parameters"), formatCount(countParameters(model)));
    addStorage(builder, document);

    const Index& index = model.index();
    for (const auto& [heading, ids] : {std::pair(Tr::tr("Inputs"), index.getRequiredInputs()),
                                       {Tr::tr("Outputs"), index.scope(mainScope).outputs},
                                       {Tr::tr("Overridable initializers"), index.getOverridableInitializers()}}) {
        builder.addRows(heading, std::ssize(ids), [&](qsizetype i) {
            builder.addHtmlParagraph(formatLink(Item::fromValue(ids[i]), toQt(index.value(ids[i]).name)) + " &nbsp;" +
                                         formatMutedText(formatType(getDeclaredType(index, ids[i]))),
                                     2);
        });
    }
    addMetadata(builder, proto.metadata_props());
    return {builder.finish()};
}

Inspector::Inspector(const Document& document, Selection& selection, QWidget* parent)
    : QTextBrowser(parent), m_document(document), m_selection(selection)
{
    setAccessibleName(tr("Inspector"));
    setMinimumWidth(240);
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QTextBrowser::document()->setDocumentMargin(14);

    connect(this, &QTextBrowser::anchorClicked, this, &Inspector::handleLink);
    connect(&selection, &Selection::changed, this, &Inspector::refresh);
    connect(&document, &Document::modelChanged, this, &Inspector::refresh);
    connect(&document, &Document::shapesChanged, this, &Inspector::refresh);
    connect(&document, &Document::runShapesChanged, this, &Inspector::refresh);
    connect(&document, &Document::saved, this, &Inspector::refresh);
    refresh();
}

void Inspector::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

void Inspector::refresh()
{
    const Item item = m_selection.current();
    const InspectorContent text = item.node != noId                ? describeNode(m_document, item.node)
                                  : item.value != noId             ? describeValue(m_document, item.value)
                                  : m_selection.nodes().size() > 1 ? describeNodes(m_document, m_selection.nodes())
                                                                   : describeModel(m_document);
    const int position = std::exchange(m_displayedItem, item) == item ? verticalScrollBar()->value() : 0;
    setHtml(text.html);
    if (!text.markdown.isEmpty()) {
        QTextCursor end(document());
        end.movePosition(QTextCursor::End);
        end.insertBlock(QTextBlockFormat(), QTextCharFormat());
        const QTextBlock first = end.block();
        end.insertMarkdown(text.markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                              QTextDocument::MarkdownNoHTML);
        QTextBlockFormat wrapping; // code blocks would otherwise widen the entire document
        wrapping.setNonBreakableLines(false);
        end.setPosition(first.position(), QTextCursor::KeepAnchor);
        end.mergeBlockFormat(wrapping);
    }
    verticalScrollBar()->setValue(position);
}

void Inspector::handleLink(const QUrl& url)
{
    if (url.scheme() == "item")
        m_selection.reveal(parseItemUrl(url));
    else if (url.scheme() == "tensor")
        emit tensorRequested(parseItemUrl(url).value);
}

} // namespace lapidary
