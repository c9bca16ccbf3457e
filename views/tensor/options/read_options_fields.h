#pragma once

#include "model/io/tensor/read.h"
#include "views/tensor/panels/sections.h"

#include <QToolBar>

namespace lapidary {

/// The unparsed options for reading a tensor file, so that invalid user input can be retained.
struct RawReadOptions {
    ElementType type = 0;
    QString dims;
    QString rows;
    QString columns;
    char decimalMark = 0;

    /// Excludes the image preprocessing options.
    Result<ReadOptions> parsed() const;
    bool operator==(const RawReadOptions&) const = default;
};

/// The fields for RawReadOptions, to be laid out as a form or as a bar.
class ReadFields : public QObject {
    Q_OBJECT

public:
    struct Field {
        QString label;
        QWidget* widget = nullptr;
        bool isForTables = false;
    };

    explicit ReadFields(QWidget* parent);

    QList<Field> fields() const;
    RawReadOptions choices() const;
    void setChoices(const RawReadOptions& choices, TensorFormat form);

signals:
    void changed();

private:
    QComboBox* m_type;
    QLineEdit* m_dims;
    QLineEdit* m_rows;
    QLineEdit* m_columns;
    QComboBox* m_decimalMark;
};

class ReadOptionsSection : public Section {
    Q_OBJECT

public:
    explicit ReadOptionsSection(QWidget* parent = nullptr);

    ReadFields& fields() { return m_fields; }
    /// Shows only the fields that apply to the file format.
    void setChoices(const RawReadOptions& choices, TensorFormat form);

private:
    ReadFields m_fields{this};
};

class ReadOptionsBar : public QToolBar {
    Q_OBJECT

public:
    explicit ReadOptionsBar(TensorFormat form, QWidget* parent = nullptr);

    ReadFields& fields() { return m_fields; }

private:
    ReadFields m_fields{this};
};

} // namespace lapidary
