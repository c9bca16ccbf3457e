#include "views/edits/forms.h"

#include "model/ir/graph/references.h"
#include "views/common/list_view.h"

namespace lapidary {
namespace {

struct NamePreview {
    QList<QStringList> rows;
    QString summary;
};

NamePreview computeNamePreview(const NameChanges& changes, const Index& index)
{
    constexpr qsizetype maxRowsPerKind = 300;
    NamePreview preview;
    const auto list = [&](const QString& kind, const std::map<int, std::string>& names, const auto& oldName) {
        for (const auto& [id, name] : names | std::views::take(maxRowsPerKind))
            preview.rows << QStringList{kind, toQt(oldName(id)), toQt(name)};
    };
    list(Tr::tr("value"), changes.values, [&](ValueId id) { return index.value(id).name; });
    list(Tr::tr("node"), changes.nodes, [&](NodeId id) { return index.node(id).proto->name(); });
    list(Tr::tr("function"), changes.functions, [&](ScopeId id) { return index.scope(id).function->name(); });

    const auto count = static_cast<qsizetype>(changes.count());
    const Result<void> validation = catchErrors([&] { changes.checkNameConflicts(index); });
    preview.summary = !validation                   ? replaceBackticksWithQuotes(validation.error().message)
                      : count > preview.rows.size() ? Tr::tr("Names that change: %1, of which %2 are listed.")
                                                          .arg(formatCount(count), formatCount(preview.rows.size()))
                                                    : Tr::tr("Names that change: %1.").arg(count);
    return preview;
}

/// Sets `read` as the dialog's edit factory, and adds a preview of the names that the edit would change.
void addRenamePreview(EditDialog& dialog, const Model& model, const auto& read)
{
    auto* list =
        dialog.add({}, new PreviewTable(Tr::tr("Preview"), {Tr::tr("Kind"), Tr::tr("Now"), Tr::tr("New name")}));
    list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    QLabel* summary = dialog.addHint({});
    dialog.resize(780, 540);

    const auto show = [=](const Result<NamePreview>& preview) {
        list->setRows(preview.value_or(NamePreview()).rows);
        list->setEmptyText(preview ? Tr::tr("The names that change show here.")
                                   : replaceBackticksWithQuotes(preview.error().message));
        summary->setText(preview && !preview->rows.isEmpty() ? preview->summary : QString());
    };
    const auto update = [=, job = new Job(&dialog)] {
        const auto work = [model, edit = read()](const Context&) {
            return computeNamePreview(edit.computeChanges(model.index()), model.index());
        };
        job->start(work, show);
    };
    QObject::connect(&dialog, &EditDialog::changed, list, update);
    update();
    dialog.setEdit([read] { return read(); });
}

} // namespace

void buildPrefixForm(EditDialog& dialog, const EditSelection& selection)
{
    const std::array<QString, PrefixNames::kinds.size()> labels{
        Tr::tr("Inputs"),       Tr::tr("Outputs"),     Tr::tr("Nodes"),    Tr::tr("Edges"),
        Tr::tr("Initializers"), Tr::tr("Value infos"), Tr::tr("Functions")};
    QLineEdit* prefix = dialog.addLineEdit(Tr::tr("&Prefix"), {}, Tr::tr("encoder/"));
    auto* kindCheckBoxes = new RowList;
    RowList::Row boxes;
    for (const QString& label : labels)
        boxes << makeCheckBox(label, true);
    kindCheckBoxes->addRow(boxes);
    dialog.add(Tr::tr("Rename"), kindCheckBoxes);
    addRenamePreview(dialog, selection.model, [=] {
        PrefixNames edit{prefix->text().toStdString()};
        for (qsizetype kind = 0; kind < boxes.size(); ++kind) {
            if (!static_cast<QCheckBox*>(boxes[kind])->isChecked())
                edit.keep.emplace_back(PrefixNames::kinds[kind]);
        }
        return edit;
    });
}

void buildReplaceInNamesForm(EditDialog& dialog, const EditSelection& selection)
{
    QLineEdit* find = dialog.addLineEdit(Tr::tr("&Find"));
    QLineEdit* replacement = dialog.addLineEdit(Tr::tr("&Replace with"));
    QCheckBox* regex = dialog.addCheckBox(Tr::tr("Regular e&xpression, with \\1 for its first group"));
    QCheckBox* values = dialog.addCheckBox(Tr::tr("In the names of &values"), true);
    QCheckBox* nodes = dialog.addCheckBox(Tr::tr("In the names of &nodes"), true);
    addRenamePreview(dialog, selection.model, [=] {
        return ReplaceInNames{find->text(), replacement->text(), regex->isChecked(), values->isChecked(),
                              nodes->isChecked()};
    });
}

void buildRenameForm(EditDialog& dialog, const EditSelection& selection)
{
    const Index& index = selection.index();
    const NodeId node = selection.item.node;
    const std::string reference =
        node == noId ? makeValueReference(index, selection.value()) : makeNodeReference(index, node);
    QLineEdit* name = dialog.addLineEdit(Tr::tr("&Name"),
                                         node == noId ? selection.valueName() : toQt(index.node(node).proto->name()));
    name->selectAll();
    dialog.setEdit([=] {
        const std::string text = name->text().toStdString();
        if (node != noId)
            return Edit(RenameNode{reference, text});
        return Edit(RenameValues{{{reference, text}}});
    });
}

} // namespace lapidary
