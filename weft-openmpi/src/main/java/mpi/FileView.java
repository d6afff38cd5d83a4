package mpi;

/** The part of a {@link File} that one rank sees. */
public final class FileView {
  private final long disp;
  private final Datatype etype;
  private final Datatype filetype;
  private final String datarep;

  /** Holds the arguments of {@code File.setView}. */
  public FileView(long disp, Datatype etype, Datatype filetype, String datarep) {
    this.disp = disp;
    this.etype = etype;
    this.filetype = filetype;
    this.datarep = datarep;
  }

  /** In bytes. */
  public long getDisp() {
    return disp;
  }

  /** The type in which offsets count. */
  public Datatype getEType() {
    return etype;
  }

  /** The pattern that repeats through the file. */
  public Datatype getFileType() {
    return filetype;
  }

  /** The name of the data representation, such as "native". */
  public String getDataRep() {
    return datarep;
  }
}
