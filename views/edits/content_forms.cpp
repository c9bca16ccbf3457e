#include "views/edits/forms.h"

#include "model/edits/metadata/metadata_edits.h"
#include "model/edits/weights/weight_edits.h"
#include "model/io/tensor/tensor_format.h"
#include "model/ir/graph/references.h"

#include <QPlainTextEdit>

namespace lapidary {
namespace {

/// Adds a file field and an elements field, of which the user fills in one. The result returns both texts.
std::function<std::pair<QString, QString>()> addElementFields(EditDialog& dialog)
{
    QLineEdit* file = dialog.addFileField(Tr::tr("Tensor &file"), buildTensorFileFilter());
    QLineEdit* elements =
        dialog.addLineEdit(Tr::tr("Or &elements"), {}, Tr::tr("Such as 1, -1. A single value fills the shape"));
    return [=] {
        return std::pair(file->text().isEmpty() ? QString() : makeAbsolutePath(file->text()), elements->text());
    };
}

} // namespace

void buildReplaceWeightForm(EditDialog& dialog, const EditSelection& selection)
{
    const auto read = addElementFields(dialog);
    dialog.addHint(Tr::tr("`%1` is %2. The new elements are cast to its type.")
                       .arg(selection.valueName(), formatType(selection.shapes->type(selection.value()))));
    dialog.setEdit([read, weight = makeValueReference(selection.index(), selection.value())] {
        return ReplaceWeight{weight, read().first, read().second};
    });
}

void buildFreezeInputForm(EditDialog& dialog, const EditSelection& selection)
{
    const Index& index = selection.index();
    QComboBox* input = dialog.add(
        Tr::tr("&Input"), makeComboBox({}, index.getNames(index.scope(mainScope).inputs), selection.valueName()));
    const auto read = addElementFields(dialog);
    if (!index.getOverridableInitializers().empty()) {
        input->addItem(Tr::tr("All that have a default"), "*");
        dialog.addHint(Tr::tr("If both fields are empty, an input that has a default keeps it."));
    }
    dialog.setEdit([=] {
        const QString name = input->currentData() == "*" ? "*" : input->currentText();
        return FreezeInput{name.toStdString(), read().first, read().second};
    });
}

void buildWeightToInputForm(EditDialog& dialog, const EditSelection& selection)
{
    dialog.addHint(Tr::tr("Callers of the model will provide `%1`.").arg(selection.valueName()));
    QCheckBox* keep = dialog.addCheckBox(Tr::tr("&Keep its elements as a default"));
    dialog.setEdit(
        [keep, weight = selection.valueName().toStdString()] { return WeightToInput{weight, keep->isChecked()}; });
}

std::function<ModelHeader()> addHeaderFields(EditDialog& dialog, const onnx::ModelProto& model)
{
    using Member = std::optional<std::string> ModelHeader::*;
    std::vector<std::tuple<Member, QWidget*, QString>> fields;
    const auto add = [&](Member member, QWidget* field) { fields.emplace_back(member, field, getFieldText(field)); };
    add(&ModelHeader::name, dialog.addLineEdit(Tr::tr("Graph &name"), toQt(model.graph().name())));
    add(&ModelHeader::producer, dialog.addLineEdit(Tr::tr("&Producer"), toQt(model.producer_name())));
    add(&ModelHeader::producerVersion, dialog.addLineEdit(Tr::tr("Producer &version"), toQt(model.producer_version())));
    add(&ModelHeader::domain,
        dialog.addLineEdit(Tr::tr("Do&main"), toQt(model.domain()), Tr::tr("com.example.vision")));
    QLineEdit* version = dialog.addLineEdit(Tr::tr("Mode&l version"), QString::number(model.model_version()));
    add(&ModelHeader::doc, dialog.addTextEdit(Tr::tr("&Doc string"), toQt(model.doc_string())));
    add(&ModelHeader::graphDoc, dialog.addTextEdit(Tr::tr("&Graph doc string"), toQt(model.graph().doc_string())));

    return [fields, version, oldVersion = version->text()] {
        ModelHeader header;
        for (const auto& [member, field, before] : fields) {
            if (getFieldText(field) != before)
                header.*member = getFieldText(field).toStdString();
        }
        bool isInteger = true;
        if (version->text() != oldVersion)
            header.modelVersion = version->text().toLongLong(&isInteger);
        if (!isInteger)
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("The model version must be an integer, but is `%1`."),
                       version->text());
        return header;
    };
}

void buildMetadataForm(EditDialog& dialog, const EditSelection& selection)
{
    const auto makeEntry = [](const QString& key, const QString& value) {
        return RowList::Row{makeLineEdit(Tr::tr("Key"), key, Tr::tr("Key")),
                            makeLineEdit(Tr::tr("Value"), value, Tr::tr("Value"))};
    };
    const auto header = addHeaderFields(dialog, selection.model.skeleton());
    auto* entries = dialog.add(Tr::tr("Metadata"), new RowList);
    std::map<std::string, QString> before;
    for (const auto& entry : selection.model.skeleton().metadata_props()) {
        if (before.try_emplace(entry.key(), toQt(entry.value())).second)
            entries->addRow(makeEntry(toQt(entry.key()), toQt(entry.value())), true);
    }
    entries->addAppendButton(Tr::tr("Add Entry"), [=] { return makeEntry({}, {}); });

    dialog.setEdit([=] {
        SetMetadata edit{header()};
        std::set<std::string> keys;
        for (const RowList::Row& row : entries->rows()) {
            const NamedArgument entry{getFieldText(row[0]).toStdString(), getFieldText(row[1])};
            if (entry.name.empty() && entry.value.isEmpty())
                continue;
            if (!keys.insert(entry.name).second)
                throwError(DiagnosticCode::NameConflict,
                           Tr::tr("The key `%1` is duplicated. Rename or remove one entry."), entry.name);
            if (!before.contains(entry.name) || before.at(entry.name) != entry.value)
                edit.set.push_back(entry);
        }
        for (const auto& [key, value] : before) {
            if (!keys.contains(key))
                edit.remove.push_back(key);
        }
        return edit;
    });
}

void buildDocStringForm(EditDialog& dialog, const EditSelection& selection)
{
    const Index& index = selection.index();
    const NodeId node = selection.item.node;
    const SetDocString edit =
        node == noId ? SetDocString{{},
                                    makeValueReference(index, selection.value()),
                                    getDocString(index.value(selection.value()))}
                     : SetDocString{makeNodeReference(index, node), {}, index.node(node).proto->doc_string()};
    QPlainTextEdit* text = dialog.addTextEdit(Tr::tr("&Doc string"), toQt(edit.text));
    dialog.setEdit([=] { return SetDocString{edit.node, edit.value, text->toPlainText().toStdString()}; });
}

} // namespace lapidary
