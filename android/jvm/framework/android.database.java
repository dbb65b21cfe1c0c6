package android.database;

import java.util.*;
import phone.Hide;

public interface Cursor {}

public class MatrixCursor implements Cursor {
    @Hide public final Map<String, Object> row = new HashMap<>();
    final String[] columns;

    public MatrixCursor(String[] columns) { this.columns = columns; }

    public void addRow(Object[] values) {
        if (values.length != columns.length) throw new IllegalArgumentException("columnNames.length = " + columns.length);
        for (int index = 0; index < values.length; index++) row.put(columns[index], values[index]);
    }
}
