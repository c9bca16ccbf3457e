#pragma once

#include "model/analysis/operator_schema.h"
#include "model/edits/nodes/node_edits.h"
#include "views/common/widgets.h"

class QAbstractItemModel;
class QListWidget;

namespace lapidary {

/// Widgets and helpers shared by the edit dialogs.

/// Creates a line edit with completion from `names`.
QLineEdit* makeNameLineEdit(const QString& accessibleName, const QString& text, QAbstractItemModel* names);

/// Creates a label that elides a long `name`. getFieldText() returns the full name.
QLabel* makeNameLabel(const QString& name);
/// Creates a model of the names of the values defined in `scope` or an enclosing scope.
QAbstractItemModel* makeValueNameModel(const Model& model, ScopeId scope, QObject* owner);
QStringList listElementTypeNames();

/// Returns the text of a line edit, combo box, spin box, text edit or name label.
QString getFieldText(const QWidget* field);
void connectFieldChanged(QWidget* field, QObject* context, const std::function<void()>& changed);

/// Rows of fields, in columns.
class RowList : public QWidget {
    Q_OBJECT
public:
    using Row = QList<QWidget*>;

    RowList();

    void addRow(Row fields, bool isRemovable = false);
    /// Adds a button below the rows that appends the row returned by `make`.
    void addAppendButton(const QString& text, std::function<Row()> make);
    void clear();
    const QList<Row>& rows() const { return m_rows; }
    /// Returns the text of each row's field in `column`, without trailing empty strings.
    std::vector<std::string> columnTexts(int column) const;
    /// Returns each row's first field as a name and its second as the value. Rows with an empty value are skipped.
    std::vector<NamedArgument> settings() const;

signals:
    void changed();

private:
    QGridLayout* m_grid;
    QList<Row> m_rows;
};

/// Creates a row for each symbolic input dimension, and for each input that has unnamed dynamic dimensions.
RowList* makeInputSizeRows(const Index& index);

/// A list of names with their types, optionally reorderable and checkable.
class NameList : public QWidget {
public:
    enum Feature { Reorder = 1, Check = 2 };

    NameList(const QString& accessibleName, int features);

    void add(const std::string& name, const QString& label, bool isChecked = true);
    void clear();
    /// Returns the checked names, in list order.
    std::vector<std::string> names() const;

private:
    QListWidget* m_list;
    bool m_isCheckable;
};

/// "x   float32[1×4]"
QString formatNameAndType(const Index& index, ValueId id);

/// The attributes of a node and of its schema, each with a type-specific editor and a check box for whether it is set.
class AttributeRows : public QWidget {
public:
    AttributeRows();

    void list(const onnx::NodeProto& node, const OperatorSchema& doc);
    /// Returns the differences from the node passed to list(). The edit's `node` is empty.
    SetAttributes computeChanges() const;
    RowList& rows() const { return *m_existingRows; }

private:
    struct Entry {
        AttributeArgument before;
        bool wasSet;
        QCheckBox* isSet;
        QWidget* editor;
    };

    void addAttributeRow(const onnx::NodeProto& node, const OperatorSchema::Attribute& schema);

    RowList* m_existingRows;
    RowList* m_addedRows;
    std::vector<Entry> m_entries;
};

} // namespace lapidary
